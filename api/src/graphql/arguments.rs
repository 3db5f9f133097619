//! What a request's arguments come to when they are written out. The library copies a value for
//! each use of it, so a few bytes of query could otherwise ask for any number of copies.

use std::collections::{HashMap, HashSet};

use async_graphql::parser::types::{
    Directive, ExecutableDocument, OperationDefinition, Selection, SelectionSet,
};
use async_graphql::{Name, Positioned, Value as Constant, Variables};
use async_graphql_value::Value;

use crate::limits::PAGE;

/// This much of a text weighs as much as a value.
const TEXT_BYTES: usize = 32;
/// Each use of a variable can become an error of its own.
const VARIABLE: usize = 20;

/// The values in the arguments of a selection and its directives, and not of those inside it.
pub fn written_in(selection: &Selection) -> usize {
    let (own, of_directives) = (own_arguments(selection), selection.directives());
    own.chain(directive_arguments(of_directives)).map(written_size).sum()
}

fn own_arguments(selection: &Selection) -> impl Iterator<Item = &Value> {
    let arguments = match selection {
        Selection::Field(field) => &field.node.arguments[..],
        _ => &[],
    };
    arguments.iter().map(|(_, value)| &value.node)
}

fn directive_arguments(directives: &[Positioned<Directive>]) -> impl Iterator<Item = &Value> {
    directives.iter().flat_map(|it| &it.node.arguments).map(|(_, value)| &value.node)
}

fn written_size(value: &Value) -> usize {
    1 + match value {
        Value::Variable(_) => VARIABLE,
        Value::String(text) => text.len() / TEXT_BYTES,
        Value::List(items) => items.iter().map(written_size).sum(),
        Value::Object(fields) => fields.values().map(written_size).sum(),
        _ => 0,
    }
}

fn size(value: &Constant) -> usize {
    1 + match value {
        Constant::String(text) => text.len() / TEXT_BYTES,
        Constant::List(items) => items.iter().map(size).sum(),
        Constant::Object(fields) => {
            fields.iter().map(|(key, value)| key.len() / TEXT_BYTES + size(value)).sum()
        }
        _ => 0,
    }
}

/// The variables that are copied more than once. Most queries have none.
pub struct Repeats(Vec<Repeat>);

struct Repeat {
    name: Name,
    extra_copies: usize,
    default_size: usize,
}

impl Repeats {
    /// The document must have passed the guard, which bounds this and rules out cycles.
    pub fn of(document: &ExecutableDocument, operation_name: Option<&str>) -> Self {
        let mut tally = Tally { document, copies: HashMap::new(), spread: HashSet::new() };
        // Validation puts the variables into every fragment, and each operation that could be meant.
        let meant = document.operations.iter().filter(|(name, _)| {
            name.zip(operation_name).is_none_or(|(name, wanted)| name == wanted)
        });
        let meant: Vec<&OperationDefinition> = meant.map(|(_, it)| &it.node).collect();
        for operation in &meant {
            tally.count_directives(&operation.directives);
            tally.count(&operation.selection_set.node, 1);
        }
        for (name, fragment) in &document.fragments {
            tally.count_directives(&fragment.node.directives);
            if !tally.spread.contains(name) {
                tally.count(&fragment.node.selection_set.node, 1);
            }
        }

        let definitions = meant.iter().flat_map(|it| &it.variable_definitions);
        let defaults: HashMap<_, _> = definitions
            .filter_map(|it| Some((&it.node.name.node, size(it.node.default_value()?))))
            .collect();
        let repeat = |(name, copies): (&Name, usize)| Repeat {
            name: name.clone(),
            extra_copies: copies - 1,
            default_size: defaults.get(name).copied().unwrap_or_default(),
        };
        Self(tally.copies.into_iter().filter(|(_, copies)| *copies > 1).map(repeat).collect())
    }

    /// The values in all copies but the first of each.
    pub fn values(&self, variables: &Variables) -> usize {
        let values =
            |it: &Repeat| it.extra_copies * variables.get(&it.name).map_or(it.default_size, size);
        self.0.iter().map(values).sum()
    }
}

struct Tally<'a> {
    document: &'a ExecutableDocument,
    copies: HashMap<&'a Name, usize>,
    spread: HashSet<&'a Name>,
}

impl<'a> Tally<'a> {
    fn count(&mut self, set: &'a SelectionSet, times: usize) {
        for Positioned { node: selection, .. } in &set.items {
            own_arguments(selection).for_each(|value| self.count_value(value, times));
            // These are settled once, before anything is resolved.
            self.count_directives(selection.directives());
            match selection {
                // Below the root, a field may be resolved for each item of a page.
                Selection::Field(it) => self.count(&it.node.selection_set.node, PAGE as usize),
                Selection::InlineFragment(it) => self.count(&it.node.selection_set.node, times),
                Selection::FragmentSpread(it) => {
                    let name = &it.node.fragment_name.node;
                    self.spread.insert(name);
                    if let Some(fragment) = self.document.fragments.get(name) {
                        self.count(&fragment.node.selection_set.node, times);
                    }
                }
            }
        }
    }

    fn count_directives(&mut self, directives: &'a [Positioned<Directive>]) {
        directive_arguments(directives).for_each(|value| self.count_value(value, 1));
    }

    fn count_value(&mut self, value: &'a Value, times: usize) {
        match value {
            Value::Variable(name) => *self.copies.entry(name).or_default() += times,
            Value::List(items) => items.iter().for_each(|item| self.count_value(item, times)),
            Value::Object(fields) => fields.values().for_each(|it| self.count_value(it, times)),
            _ => {}
        }
    }
}
