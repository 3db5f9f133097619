//! Gives a reply the shape that was asked for. async-graphql 7.2 leaves fields in the order in
//! which they finished, and turns an object without any into `null`.

use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{
    DocumentOperations, ExecutableDocument, Field, OperationType, Selection, SelectionSet,
};
use async_graphql::{Name, Pos, Positioned, Value};

const FILLER: &str = "__filler";

/// The keys that a selection can produce, in order, each with its own.
#[derive(Default)]
pub struct Outline(IndexMap<Name, Outline>);

impl Outline {
    /// The document must have passed the guard, which bounds this and rules out cycles.
    pub fn of(set: &SelectionSet, document: &ExecutableDocument) -> Self {
        let mut outline = Self::default();
        outline.add(set, document);
        outline
    }

    fn add(&mut self, set: &SelectionSet, document: &ExecutableDocument) {
        for selection in &set.items {
            match &selection.node {
                Selection::Field(field) => {
                    let inner = self.0.entry(field.node.response_key().node.clone()).or_default();
                    inner.add(&field.node.selection_set.node, document);
                }
                Selection::InlineFragment(fragment) => {
                    self.add(&fragment.node.selection_set.node, document)
                }
                Selection::FragmentSpread(spread) => {
                    if let Some(fragment) = document.fragments.get(&spread.node.fragment_name.node)
                    {
                        self.add(&fragment.node.selection_set.node, document);
                    }
                }
            }
        }
    }

    pub fn arrange(&self, value: &mut Value) {
        match value {
            Value::List(items) if !self.0.is_empty() => {
                items.iter_mut().for_each(|item| self.arrange(item))
            }
            Value::Object(fields) => {
                fields.shift_remove(FILLER);
                let places = fields.iter_mut().filter_map(|(key, value)| {
                    let (place, _, inner) = self.0.get_full(key)?;
                    inner.arrange(value);
                    Some(place)
                });
                let (_, is_sorted) = places
                    .fold((0, true), |(last, sorted), place| (place, sorted && last <= place));
                if !is_sorted {
                    fields.sort_by_cached_key(|key, _| self.0.get_index_of(key));
                }
            }
            _ => {}
        }
    }
}

/// Adds a field, which [`Outline::arrange`] takes out again, to each selection that could come to
/// nothing.
pub fn keep_objects_filled(document: &mut ExecutableDocument) {
    let operations = match &mut document.operations {
        DocumentOperations::Single(operation) => vec![operation],
        DocumentOperations::Multiple(operations) => operations.values_mut().collect(),
    };
    for operation in operations {
        let is_object = operation.node.ty != OperationType::Subscription;
        fill(&mut operation.node.selection_set.node, is_object);
    }
    for fragment in document.fragments.values_mut() {
        fill(&mut fragment.node.selection_set.node, false);
    }
}

fn fill(set: &mut SelectionSet, is_object: bool) {
    let mut may_be_empty = is_object && !set.items.is_empty();
    for selection in &mut set.items {
        match &mut selection.node {
            Selection::Field(field) => {
                may_be_empty &= !field.node.directives.is_empty();
                fill(&mut field.node.selection_set.node, true);
            }
            Selection::InlineFragment(fragment) => {
                fill(&mut fragment.node.selection_set.node, false)
            }
            Selection::FragmentSpread(_) => {}
        }
    }
    if may_be_empty {
        let filler = Field {
            alias: Some(nowhere(Name::new(FILLER))),
            name: nowhere(Name::new("__typename")),
            arguments: Vec::new(),
            directives: Vec::new(),
            selection_set: nowhere(SelectionSet::default()),
        };
        set.items.push(nowhere(Selection::Field(nowhere(filler))));
    }
}

fn nowhere<T>(node: T) -> Positioned<T> {
    Positioned::new(node, Pos::default())
}
