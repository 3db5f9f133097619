//! What every subscription sends. async-graphql keeps two copies of a selection for each subscriber,
//! so it is given none, and each message takes its selection from the cached plan.

use std::borrow::Cow;

use async_graphql::parser::types::Field;
use async_graphql::registry::Registry;
use async_graphql::{ContextSelectionSet, OutputType, Positioned, ServerResult, Value};

use super::executor::Execution;

/// In the schema it is `T`.
pub struct Planned<T>(pub T);

impl<T: OutputType> OutputType for Planned<T> {
    fn type_name() -> Cow<'static, str> {
        T::type_name()
    }

    fn qualified_type_name() -> String {
        T::qualified_type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        T::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let Execution { plan, .. } = ctx.data_unchecked();
        let field = plan.root_field(&field.node.response_key().node);
        self.0.resolve(&ctx.with_selection_set(&field.node.selection_set), field).await
    }
}
