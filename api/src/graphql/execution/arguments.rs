//! Measures a request's arguments. async-graphql copies a variable's value for each use of it, so
//! without a limit a few bytes of query could cause any number of copies.

use std::collections::{HashMap, HashSet};

use apollo_compiler::ast::{
    Argument, Definition, DirectiveList, Document, FragmentDefinition, Selection, Value,
};
use apollo_compiler::{Name, Node};
use async_graphql::{Value as Constant, Variables};

use super::guard;
use crate::platform::limits::PAGE;

/// This many bytes of a string count as one value.
const TEXT_BYTES: usize = 32;
/// A use of a variable counts as this many values, since each can produce an error of its own.
const VARIABLE: usize = 20;

pub fn directives(selection: &Selection) -> &DirectiveList {
    match selection {
        Selection::Field(it) => &it.directives,
        Selection::InlineFragment(it) => &it.directives,
        Selection::FragmentSpread(it) => &it.directives,
    }
}

pub fn written_in(arguments: &[Node<Argument>]) -> usize {
    arguments.iter().map(|argument| written_size(&argument.value)).sum()
}

pub fn written_in_directives(directives: &DirectiveList) -> usize {
    directives.iter().map(|directive| written_in(&directive.arguments)).sum()
}

fn written_size(value: &Value) -> usize {
    1 + match value {
        Value::Variable(_) => VARIABLE,
        Value::String(text) => text.len() / TEXT_BYTES,
        Value::List(items) => items.iter().map(|item| written_size(item)).sum(),
        Value::Object(fields) => fields.iter().map(|(_, value)| written_size(value)).sum(),
        _ => 0,
    }
}

/// The most steps that validation takes to compare these arguments with another field's.
pub fn longest(arguments: &[Node<Argument>]) -> usize {
    let length = |argument: &Node<Argument>| match &*argument.value {
        Value::String(text) => text.len() / TEXT_BYTES,
        Value::List(items) => items.len().max(widest_object(&argument.value).pow(2)),
        value => widest_object(value).pow(2),
    };
    arguments.iter().map(length).fold(arguments.len(), usize::max)
}

fn widest_object(value: &Value) -> usize {
    match value {
        Value::List(items) => items.iter().map(|item| widest_object(item)).fold(0, usize::max),
        Value::Object(fields) => {
            fields.iter().map(|(_, value)| widest_object(value)).fold(fields.len(), usize::max)
        }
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
    pub fn of(document: &Document, operation_name: Option<&str>) -> Self {
        let fragments = guard::fragments(document);
        let mut counter =
            CopyCounter { fragments: &fragments, copies: HashMap::new(), spread: HashSet::new() };
        let operations =
            document.definitions.iter().filter_map(Definition::as_operation_definition);
        let meant = operations.filter(|operation| {
            operation.name.as_ref().zip(operation_name).is_none_or(|(name, wanted)| name == wanted)
        });
        let mut defaults = HashMap::new();
        for operation in meant {
            counter.count_directives(&operation.directives);
            counter.count(&operation.selection_set, 1);
            let variables = operation.variables.iter();
            defaults
                .extend(variables.filter_map(|it| Some((&it.name, it.default_value.as_ref()?))));
        }
        for (name, fragment) in &fragments {
            counter.count_directives(&fragment.directives);
            if !counter.spread.contains(name) {
                counter.count(&fragment.selection_set, 1);
            }
        }

        let repeat = |(name, copies): (&Name, usize)| Repeat {
            name: name.clone(),
            extra_copies: copies - 1,
            default_size: defaults.get(name).map_or(0, |default| written_size(default)),
        };
        Self(counter.copies.into_iter().filter(|(_, copies)| *copies > 1).map(repeat).collect())
    }

    /// The values in all copies but the first of each.
    pub fn values(&self, variables: &Variables) -> usize {
        let values = |it: &Repeat| {
            it.extra_copies * variables.get(it.name.as_str()).map_or(it.default_size, size)
        };
        self.0.iter().map(values).sum()
    }
}

struct CopyCounter<'a> {
    fragments: &'a HashMap<&'a Name, &'a Node<FragmentDefinition>>,
    copies: HashMap<&'a Name, usize>,
    spread: HashSet<&'a Name>,
}

impl<'a> CopyCounter<'a> {
    fn count(&mut self, set: &'a [Selection], times: usize) {
        for selection in set {
            // Directives are evaluated once, when the operation is planned.
            self.count_directives(directives(selection));
            match selection {
                Selection::Field(field) => {
                    field.arguments.iter().for_each(|it| self.count_value(&it.value, times));
                    // Below the root, a field may be resolved for each item of a page.
                    self.count(&field.selection_set, PAGE as usize);
                }
                Selection::InlineFragment(fragment) => self.count(&fragment.selection_set, times),
                Selection::FragmentSpread(spread) => {
                    self.spread.insert(&spread.fragment_name);
                    if let Some(fragment) = self.fragments.get(&spread.fragment_name) {
                        self.count(&fragment.selection_set, times);
                    }
                }
            }
        }
    }

    fn count_directives(&mut self, directives: &'a DirectiveList) {
        let arguments = directives.iter().flat_map(|directive| &directive.arguments);
        arguments.for_each(|argument| self.count_value(&argument.value, 1));
    }

    fn count_value(&mut self, value: &'a Value, times: usize) {
        match value {
            Value::Variable(name) => *self.copies.entry(name).or_default() += times,
            Value::List(items) => items.iter().for_each(|item| self.count_value(item, times)),
            Value::Object(fields) => fields.iter().for_each(|(_, it)| self.count_value(it, times)),
            _ => {}
        }
    }
}
