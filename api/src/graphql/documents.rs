//! Parses each query once. Clients send the same few again and again, with other variables.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use async_graphql::parser::types::{
    ExecutableDocument, Field, OperationDefinition, OperationType, Selection, SelectionSet,
};
use async_graphql::{Positioned, ServerError};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::arguments::Repeats;
use super::guard;
use super::outline::{self, Outline};

/// In bytes of text. A parsed query takes some twenty times that.
const CAPACITY: u64 = 512 << 10;
const LONGEST: usize = 8 << 10;

/// A query that parses and is within the limits, with the operation that was chosen from it.
pub struct Document {
    /// No other document of this process has the same.
    pub serial: u64,
    pub parsed: ExecutableDocument,
    pub outline: Outline,
    pub repeats: Repeats,
    pub kind: OperationType,
    /// `None` when only the library can run it: it has directives, or no such operation.
    pub plain: Option<Plain>,
}

pub struct Plain {
    pub selection: Positioned<SelectionSet>,
    /// The operation without its selection, which is cheap to copy.
    pub header: Positioned<OperationDefinition>,
    /// Whether variables reach below the root fields, and so can change how an event is shown.
    pub has_inner_variables: bool,
    pub is_validated: AtomicBool,
}

impl Plain {
    /// The root field, if there is just one and it has this name.
    pub fn only_field(&self, name: &str) -> Option<&Positioned<Field>> {
        match &self.selection.node.items[..] {
            [Positioned { node: Selection::Field(field), .. }] if field.node.name.node == name => {
                Some(field)
            }
            _ => None,
        }
    }

    fn of(
        operation: &Positioned<OperationDefinition>,
        document: &ExecutableDocument,
    ) -> Option<Self> {
        let root = &operation.node.selection_set.node;
        let fragments = || document.fragments.values().map(|it| &it.node.selection_set.node);
        let has_directives = |it: &Selection| !it.directives().is_empty();
        if fragments().chain([root]).any(|set| any(set, &has_directives)) {
            return None;
        }
        let has_variables = |it: &Selection| {
            matches!(it, Selection::Field(field)
                if field.node.arguments.iter().any(|(_, value)| value.node.clone().into_const().is_none()))
        };
        let inner = root.items.iter().filter_map(|it| inside(&it.node));
        let mut header = operation.clone();
        let selection = std::mem::replace(
            &mut header.node.selection_set,
            Positioned::new(SelectionSet::default(), operation.pos),
        );
        Some(Self {
            selection,
            header,
            has_inner_variables: fragments().chain(inner).any(|set| any(set, &has_variables)),
            is_validated: false.into(),
        })
    }
}

fn inside(selection: &Selection) -> Option<&SelectionSet> {
    match selection {
        Selection::Field(field) => Some(&field.node.selection_set.node),
        Selection::InlineFragment(fragment) => Some(&fragment.node.selection_set.node),
        Selection::FragmentSpread(_) => None,
    }
}

fn any(set: &SelectionSet, test: &impl Fn(&Selection) -> bool) -> bool {
    set.items.iter().any(|it| test(&it.node) || inside(&it.node).is_some_and(|set| any(set, test)))
}

impl Document {
    fn parse(query: &str, name: Option<&str>) -> Result<Self, Box<ServerError>> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let mut parsed = guard::parse(query)?;
        let outline =
            chosen(&parsed, name).map(|it| Outline::of(&it.node.selection_set.node, &parsed));
        outline::keep_objects_filled(&mut parsed);
        let operation = chosen(&parsed, name);
        let is_certain = name.is_some() || parsed.operations.iter().len() == 1;
        Ok(Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            // With no such operation, execution says so.
            kind: operation.map_or(OperationType::Query, |operation| operation.node.ty),
            plain: operation.filter(|_| is_certain).and_then(|it| Plain::of(it, &parsed)),
            outline: outline.unwrap_or_default(),
            repeats: Repeats::of(&parsed, name),
            parsed,
        })
    }
}

fn chosen<'a>(
    document: &'a ExecutableDocument,
    name: Option<&str>,
) -> Option<&'a Positioned<OperationDefinition>> {
    let mut operations = document.operations.iter();
    let found =
        operations.find(|(known, _)| name.is_none_or(|name| known.is_some_and(|it| it == name)));
    found.map(|(_, operation)| operation)
}

/// A query's text, and the name of the operation to run.
type Key = (String, Option<String>);

fn length((query, name): &Key) -> usize {
    query.len() + name.as_ref().map_or(0, String::len)
}

#[derive(Clone)]
struct ByLength;

impl Weighter<Key, Arc<Document>> for ByLength {
    fn weight(&self, key: &Key, _: &Arc<Document>) -> u64 {
        64 + length(key) as u64
    }
}

pub struct Documents(Cache<Key, Arc<Document>, ByLength>);

impl Documents {
    pub fn new() -> Self {
        Self(Cache::with_weighter(256, CAPACITY, ByLength))
    }

    pub fn get(
        &self,
        query: String,
        name: Option<String>,
    ) -> Result<Arc<Document>, Box<ServerError>> {
        let key = (query, name);
        let parse = || Document::parse(&key.0, key.1.as_deref()).map(Arc::new);
        if length(&key) > LONGEST {
            return parse();
        }
        match self.0.get(&key) {
            Some(document) => Ok(document),
            None => parse().inspect(|document| self.0.insert(key.clone(), document.clone())),
        }
    }
}
