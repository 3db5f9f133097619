//! Bounds a query before validation, whose work can double with each fragment.

use std::collections::HashMap;

use async_graphql::parser::types::{ExecutableDocument, Selection, SelectionSet};
use async_graphql::{Name, ServerError, Variables};

use super::arguments::{self, Repeats};
use super::extremes::Extremes;
use super::width::width;
use super::{discretion, server_error};
use crate::error::Error;
use crate::limits::{
    ALIASES, ARGUMENT_VALUES, COPIED_VALUES, DEPTH, EXPANDED_SIZE, INTROSPECTION_VALUES,
    NAME_BYTES, NESTING, QUERY_BYTES,
};

/// Introspection's lists lead back to each other, so each level multiplies the reply.
const SCHEMA_LISTS: [&str; 4] = ["fields", "inputFields", "interfaces", "possibleTypes"];
const SCHEMA_LIST_DEPTH: usize = 2;

type Checked<T> = Result<T, Box<ServerError>>;

pub fn parse(query: &str) -> Checked<ExecutableDocument> {
    check(query.len(), QUERY_BYTES, "bytes. Pass large values as variables")?;
    // The parser recurses, so this comes first.
    let Extremes { brackets, word } = Extremes::of(query);
    check(brackets, NESTING, "brackets open at once")?;
    // A name can be repeated in each item of a reply, and in each of its errors.
    check(word, NAME_BYTES, "bytes in one name")?;
    let document = async_graphql::parser::parse_query(query).map_err(discretion::syntax_error)?;

    let mut meter = Meter { document: &document, fragments: HashMap::new(), open: Vec::new() };
    let mut total = Cost::default();
    for (_, operation) in document.operations.iter() {
        let selection = &operation.node.selection_set.node;
        total.add(meter.measure(selection, 0)?)?;
        let values = width(selection, &document.fragments);
        check(values, INTROSPECTION_VALUES, "values of introspection")?;
        total.add(Cost::of(
            operation.node.variable_definitions.len() + operation.node.directives.len(),
        ))?;
    }
    // A fragment that no operation uses is an error, but validation walks it first.
    for name in document.fragments.keys() {
        if !meter.fragments.contains_key(name) {
            total.add(meter.measure_fragment(name, 0)?)?;
        }
    }
    Ok(document)
}

pub fn check_copies(repeats: &Repeats, variables: &Variables) -> Checked<()> {
    check(repeats.values(variables), COPIED_VALUES, "values in repeated uses of its variables")
}

fn check(value: usize, limit: usize, what: &str) -> Checked<()> {
    if value <= limit {
        return Ok(());
    }
    Err(server_error(Error::TooComplex(format!("The query has more than {limit} {what}."))).into())
}

/// Of a selection with its fragments written out.
#[derive(Clone, Copy, Default)]
struct Cost {
    size: usize,
    aliases: usize,
    arguments: usize,
    depth: usize,
    /// Counts fragments as well as fields.
    nesting: usize,
    schema_lists: usize,
}

impl Cost {
    fn of(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    fn add(&mut self, sibling: Self) -> Checked<()> {
        self.size += sibling.size;
        self.aliases += sibling.aliases;
        self.arguments += sibling.arguments;
        self.depth = self.depth.max(sibling.depth);
        self.nesting = self.nesting.max(sibling.nesting);
        self.schema_lists = self.schema_lists.max(sibling.schema_lists);
        check(self.size, EXPANDED_SIZE, "parts once its fragments are written out")?;
        check(self.aliases, ALIASES, "aliases")?;
        check(self.arguments, ARGUMENT_VALUES, "values in arguments, with fragments written out")?;
        check(self.depth, DEPTH, "levels of fields")?;
        check(self.nesting, NESTING, "levels of fields and fragments")?;
        check(self.schema_lists, SCHEMA_LIST_DEPTH, "introspection lists inside one another")
    }
}

struct Meter<'a> {
    document: &'a ExecutableDocument,
    /// Each fragment is measured once, however often it is spread.
    fragments: HashMap<&'a Name, Cost>,
    /// The fragments being measured.
    open: Vec<&'a Name>,
}

impl<'a> Meter<'a> {
    fn measure(&mut self, set: &'a SelectionSet, level: usize) -> Checked<Cost> {
        check(level, NESTING, "levels of fields and fragments")?;
        let mut total = Cost::default();
        for selection in &set.items {
            let mut cost = match &selection.node {
                Selection::Field(field) => {
                    let mut cost = self.measure(&field.node.selection_set.node, level + 1)?;
                    cost.depth += 1;
                    cost.aliases += usize::from(field.node.alias.is_some());
                    cost.schema_lists +=
                        usize::from(SCHEMA_LISTS.contains(&field.node.name.node.as_str()));
                    cost
                }
                Selection::InlineFragment(fragment) => {
                    self.measure(&fragment.node.selection_set.node, level + 1)?
                }
                Selection::FragmentSpread(spread) => {
                    self.measure_fragment(&spread.node.fragment_name.node, level + 1)?
                }
            };
            cost.size += 1 + selection.node.directives().len();
            cost.arguments += arguments::written_in(&selection.node);
            cost.nesting += 1;
            total.add(cost)?;
        }
        Ok(total)
    }

    fn measure_fragment(&mut self, name: &'a Name, level: usize) -> Checked<Cost> {
        if let Some(cost) = self.fragments.get(name) {
            return Ok(*cost);
        }
        // Validation reports a fragment that does not exist.
        let Some(fragment) = self.document.fragments.get(name) else { return Ok(Cost::default()) };
        if self.open.contains(&name) {
            return Err(ServerError::new(
                format!("Fragment {name} spreads itself."),
                Some(fragment.pos),
            )
            .into());
        }
        self.open.push(name);
        let cost = self.measure(&fragment.node.selection_set.node, level)?;
        self.open.pop();
        self.fragments.insert(name, cost);
        Ok(cost)
    }
}
