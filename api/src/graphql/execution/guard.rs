//! Bounds a query before it is validated and its fragments are expanded, since each fragment
//! can double the work.

use std::collections::HashMap;

use apollo_compiler::ast::{Definition, Document, FragmentDefinition, Selection};
use apollo_compiler::{Name, Node};
use async_graphql::Variables;

use super::Checked;
use super::arguments::{self, Repeats};
use super::text_stats::TextStats;
use super::validation::error_at;
use crate::graphql::server_error;
use crate::platform::error::Error;
use crate::platform::limits::{
    ALIASES, ARGUMENT_VALUES, COMPARED_VALUES, COPIED_VALUES, DEPTH, EXPANDED_SIZE,
    INTROSPECTION_VALUES, NAME_BYTES, NESTING, QUERY_BYTES,
};

/// Introspection's lists lead back to each other, so each level multiplies the reply.
const SCHEMA_LISTS: [&str; 4] = ["fields", "inputFields", "interfaces", "possibleTypes"];
const SCHEMA_LIST_DEPTH: usize = 2;

/// An alias can repeat a long text under a long key, so its field counts as this many values.
pub const ALIASED: usize = 3;

pub fn check_text(query: &str) -> Checked<()> {
    check(query.len(), QUERY_BYTES, "bytes. Pass large values as variables")?;
    // The parser recurses, so this comes first.
    let TextStats { brackets, word } = TextStats::of(query);
    check(brackets, NESTING, "brackets open at once")?;
    // A name can be repeated in each item of a reply, and in each of its errors.
    check(word, NAME_BYTES, "bytes in one name")
}

pub fn check_document(document: &Document) -> Checked<()> {
    let mut meter = Meter {
        document,
        fragments: fragments(document),
        costs: HashMap::new(),
        open: Vec::new(),
        longest_argument: 0,
    };
    let mut total = Cost::default();
    for operation in document.definitions.iter().filter_map(Definition::as_operation_definition) {
        let cost = meter.measure(&operation.selection_set, 0)?;
        total.add(cost)?;
        check(cost.reply_values, INTROSPECTION_VALUES, "values of introspection")?;
        total.add(Cost::of(operation.variables.len() + operation.directives.len()))?;
    }
    // A fragment that no operation uses is an error, but validation walks it first.
    for fragment in document.definitions.iter().filter_map(Definition::as_fragment_definition) {
        if !meter.costs.contains_key(&fragment.name) {
            total.add(meter.measure_fragment(&fragment.name, 0)?)?;
        }
    }
    let what = "values in its longest argument times its parts. Pass large values as variables";
    check(meter.longest_argument * total.size, COMPARED_VALUES, what)
}

/// Where a name is defined twice, validation uses the first and reports the second.
pub fn fragments(document: &Document) -> HashMap<&Name, &Node<FragmentDefinition>> {
    let fragments = document.definitions.iter().filter_map(Definition::as_fragment_definition);
    fragments.rev().map(|fragment| (&fragment.name, fragment)).collect()
}

pub fn check_copies(repeats: &Repeats, variables: &Variables) -> Checked<()> {
    check(repeats.values(variables), COPIED_VALUES, "values in repeated uses of its variables")
}

/// A field of an interface is written out for each type that adds to its selection.
pub fn check_collected(fields: usize) -> Checked<()> {
    check(fields, EXPANDED_SIZE, "parts once its fragments are written out for each type")
}

fn check(value: usize, limit: usize, what: &str) -> Checked<()> {
    if value <= limit {
        return Ok(());
    }
    Err(server_error(Error::TooComplex(format!("The query has more than {limit} {what}."))).into())
}

/// The cost of a selection with its fragments expanded.
#[derive(Clone, Copy, Default)]
struct Cost {
    size: usize,
    aliases: usize,
    arguments: usize,
    depth: usize,
    /// Counts fragments as well as fields.
    nesting: usize,
    schema_lists: usize,
    /// An estimate in which only introspection's lists are long. `List` counts the others.
    reply_values: usize,
}

impl Cost {
    fn of(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    fn add(&mut self, sibling: Self) -> Checked<()> {
        self.size += sibling.size;
        self.aliases += sibling.aliases;
        self.arguments += sibling.arguments;
        self.reply_values += sibling.reply_values;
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
    document: &'a Document,
    fragments: HashMap<&'a Name, &'a Node<FragmentDefinition>>,
    /// Each fragment is measured once, however often it is spread.
    costs: HashMap<&'a Name, Cost>,
    /// The fragments being measured.
    open: Vec<&'a Name>,
    longest_argument: usize,
}

impl<'a> Meter<'a> {
    fn measure(&mut self, set: &'a [Selection], level: usize) -> Checked<Cost> {
        check(level, NESTING, "levels of fields and fragments")?;
        let mut total = Cost::default();
        for selection in set {
            let mut cost = match selection {
                Selection::Field(field) => {
                    let mut cost = self.measure(&field.selection_set, level + 1)?;
                    cost.depth += 1;
                    cost.aliases += usize::from(field.alias.is_some());
                    cost.arguments += arguments::written_in(&field.arguments);
                    cost.schema_lists += usize::from(SCHEMA_LISTS.contains(&field.name.as_str()));
                    // Validation has not yet run, so lists can be nested until this overflows.
                    cost.reply_values = (cost.reply_values * usual_length(&field.name))
                        .min(1 << 20)
                        + if field.alias.is_some() { ALIASED } else { 1 };
                    self.longest_argument =
                        self.longest_argument.max(arguments::longest(&field.arguments));
                    cost
                }
                Selection::InlineFragment(fragment) => {
                    self.measure(&fragment.selection_set, level + 1)?
                }
                Selection::FragmentSpread(spread) => {
                    self.measure_fragment(&spread.fragment_name, level + 1)?
                }
            };
            let directives = arguments::directives(selection);
            cost.size += 1 + directives.len();
            cost.arguments += arguments::written_in_directives(directives);
            cost.nesting += 1;
            total.add(cost)?;
        }
        Ok(total)
    }

    fn measure_fragment(&mut self, name: &'a Name, level: usize) -> Checked<Cost> {
        if let Some(cost) = self.costs.get(name) {
            return Ok(*cost);
        }
        // Validation reports a fragment that does not exist.
        let Some(&fragment) = self.fragments.get(name) else { return Ok(Cost::default()) };
        if self.open.contains(&name) {
            let message = format!("Fragment {name} spreads itself.");
            return Err(error_at(fragment, &self.document.sources, message));
        }
        self.open.push(name);
        let mut cost = self.measure(&fragment.selection_set, level)?;
        cost.size += fragment.directives.len();
        cost.arguments += arguments::written_in_directives(&fragment.directives);
        self.open.pop();
        self.costs.insert(name, cost);
        Ok(cost)
    }
}

fn usual_length(field: &str) -> usize {
    match field {
        "types" => 150,
        "fields" => 4,
        _ => 1,
    }
}
