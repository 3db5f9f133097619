//! A list of objects that counts towards the size of the reply before it is resolved.

use std::borrow::Cow;
use std::sync::Arc;

use async_graphql::parser::types::{Field, Selection, SelectionSet};
use async_graphql::registry::Registry;
use async_graphql::{ContextSelectionSet, OutputType, Positioned, ServerResult, Value};

use super::Caller;
use super::execution::guard::ALIASED;
use super::execution::plan::HIDDEN_KEY;
use super::fault::Fault;

/// Use it for every list of objects that can be long. In the schema it is `[T!]!`.
pub struct List<T>(Vec<T>);

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items))
    }
}

impl<T: OutputType> OutputType for List<T> {
    fn type_name() -> Cow<'static, str> {
        <Vec<T> as OutputType>::type_name()
    }

    fn qualified_type_name() -> String {
        <Vec<T> as OutputType>::qualified_type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        <Vec<T> as OutputType>::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        if !self.0.is_empty() {
            let values = self.0.len() * width(&ctx.item.node);
            let caller: &Arc<Caller> = ctx.data_unchecked();
            caller.budget.spend_values(ctx.data_unchecked::<Arc<_>>(), values).map_err(
                |error| {
                    let error = async_graphql::Error::from(Fault(error));
                    ctx.set_error_path(error.into_server_error(field.pos))
                },
            )?;
        }
        self.0.resolve(ctx, field).await
    }
}

/// How many values a planned selection adds to the reply for each item. A list inside counts as
/// one item, since it counts its own when its length is known.
fn width(set: &SelectionSet) -> usize {
    let (mut always, mut widest_type) = (0, 0);
    for selection in &set.items {
        match &selection.node {
            Selection::Field(Positioned { node: field, .. }) => {
                always += match &field.alias {
                    Some(alias) if alias.node == HIDDEN_KEY => 0,
                    Some(_) => ALIASED,
                    None => 1,
                };
                always += width(&field.selection_set.node);
            }
            // An event or a board is of one type, so the fragments for the others add nothing.
            Selection::InlineFragment(fragment) => {
                widest_type = widest_type.max(width(&fragment.node.selection_set.node));
            }
            Selection::FragmentSpread(_) => {}
        }
    }
    always + widest_type
}
