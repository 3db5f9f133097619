//! Puts the fields of a reply in the order asked, as the specification says. async-graphql 7.2
//! leaves them in the order in which they finished.

use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{ExecutableDocument, Selection, SelectionSet};
use async_graphql::{Name, Value};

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
