//! How many values a selection adds to a reply, for each object that it is applied to.

use std::collections::HashMap;

use async_graphql::parser::types::{Field, FragmentDefinition, Selection, SelectionSet};
use async_graphql::{Name, Positioned};

type Fragments = HashMap<Name, Positioned<FragmentDefinition>>;

/// An alias can repeat a long text under a long key.
const ALIASED: usize = 3;

/// A list inside counts as one item, since a `List` counts its own when its length is known.
///
/// The document must have passed the guard's meter, which bounds this and rules out cycles.
pub fn width(set: &SelectionSet, fragments: &Fragments) -> usize {
    let (mut always, mut by_type) = (0, Vec::<(&Name, usize)>::new());
    for selection in &set.items {
        let (condition, inner) = match &selection.node {
            Selection::Field(field) => {
                always += of_field(&field.node, fragments);
                continue;
            }
            Selection::InlineFragment(it) => {
                (it.node.type_condition.as_ref(), &it.node.selection_set)
            }
            Selection::FragmentSpread(it) => match fragments.get(&it.node.fragment_name.node) {
                Some(it) => (Some(&it.node.type_condition), &it.node.selection_set),
                None => continue,
            },
        };
        let added = width(&inner.node, fragments);
        match condition.map(|condition| &condition.node.on.node) {
            None => always += added,
            Some(name) => match by_type.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sum)) => *sum += added,
                None => by_type.push((name, added)),
            },
        }
    }
    // An event or a board is of one kind, so the fragments for the others add nothing.
    always + by_type.into_iter().map(|(_, sum)| sum).max().unwrap_or_default()
}

fn of_field(field: &Field, fragments: &Fragments) -> usize {
    // Introspection's lists are the library's, and do not count themselves.
    let usual_length = match field.name.node.as_str() {
        "types" => 150,
        "fields" => 4,
        _ => 1,
    };
    let own = if field.alias.is_some() { ALIASED } else { 1 };
    // Validation has not yet run, so these names can be nested until the product overflows.
    own + (width(&field.selection_set.node, fragments) * usual_length).min(1 << 20)
}
