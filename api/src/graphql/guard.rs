//! Bounds a query before validation, whose work can double with each fragment.

use std::collections::HashMap;

use async_graphql::parser::types::{ExecutableDocument, Selection, SelectionSet};
use async_graphql::{Name, ServerError};

use super::width::width;
use super::{discretion, server_error};
use crate::error::Error;
use crate::limits::{
    ALIAS_BYTES, ALIASES, DEPTH, EXPANDED_SIZE, INTROSPECTION_VALUES, NESTING, QUERY_BYTES,
};

/// Introspection's lists lead back to each other, so each level multiplies the reply.
const SCHEMA_LISTS: [&str; 4] = ["fields", "inputFields", "interfaces", "possibleTypes"];
const SCHEMA_LIST_DEPTH: usize = 2;

type Checked<T> = Result<T, Box<ServerError>>;

pub fn parse(query: &str) -> Checked<ExecutableDocument> {
    check(query.len(), QUERY_BYTES, "bytes. Pass large values as variables")?;
    // The parser recurses, so this comes first.
    check(bracket_depth(query), NESTING, "brackets open at once")?;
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

fn check(value: usize, limit: usize, what: &str) -> Checked<()> {
    if value <= limit {
        return Ok(());
    }
    Err(server_error(Error::TooComplex(format!("The query has more than {limit} {what}."))).into())
}

/// The most brackets that are open at once, outside strings and comments.
fn bracket_depth(query: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    let mut rest = query.as_bytes();
    while let [byte, after @ ..] = rest {
        rest = match byte {
            b'#' => {
                &after
                    [after.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(after.len())..]
            }
            b'"' => match after.strip_prefix(b"\"\"") {
                Some(block) => skip_string(block, b"\"\"\"", &[b"\\\"\"\""]),
                None => skip_string(after, b"\"", &[b"\\\\", b"\\\""]),
            },
            _ => after,
        };
        match byte {
            b'{' | b'[' | b'(' => depth += 1,
            b'}' | b']' | b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// What follows the string's `end`. A string that never ends hides nothing.
fn skip_string<'a>(string: &'a [u8], end: &[u8], escapes: &[&[u8]]) -> &'a [u8] {
    let mut rest = string;
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(end) {
            return after;
        }
        rest = escapes.iter().find_map(|escape| rest.strip_prefix(*escape)).unwrap_or(&rest[1..]);
    }
    string
}

/// Of a selection with its fragments written out.
#[derive(Clone, Copy, Default)]
struct Cost {
    size: usize,
    aliases: usize,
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
        self.depth = self.depth.max(sibling.depth);
        self.nesting = self.nesting.max(sibling.nesting);
        self.schema_lists = self.schema_lists.max(sibling.schema_lists);
        check(self.size, EXPANDED_SIZE, "parts once its fragments are written out")?;
        check(self.aliases, ALIASES, "aliases")?;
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
                    if let Some(alias) = &field.node.alias {
                        check(alias.node.len(), ALIAS_BYTES, "bytes in an alias")?;
                        cost.aliases += 1;
                    }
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
