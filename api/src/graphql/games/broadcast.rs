//! Renders a game's live event once for all the subscribers who sent the same query.
//!
//! The shared JSON is rendered for a visitor who is not signed in, so it cannot hold a secret.

use std::borrow::Cow;
use std::sync::Arc;

use async_graphql::parser::types::Field;
use async_graphql::registry::Registry;
use async_graphql::{
    ContextSelectionSet, Data, OutputType, Positioned, Response, ServerResult, Value,
};
use bytes::Bytes;

use super::GameEvent;
use crate::games::ViewedEvent;
use crate::graphql::Caller;
use crate::graphql::execution::executor::Execution;
use crate::graphql::execution::plan::Plan;
use crate::platform::metrics;

/// A longer rendering is not cached, since it stays in memory for as long as its event does.
const SHARED_BYTES: usize = 16 << 10;

/// A [`GameEvent`] in a subscription. When it can be shared, it resolves to the JSON of the whole
/// response as a `Value::Binary`, which no other type of the schema produces.
pub struct SharedEvent(ViewedEvent);

impl From<ViewedEvent> for SharedEvent {
    fn from(event: ViewedEvent) -> Self {
        Self(event)
    }
}

/// The JSON that a [`SharedEvent`] left in `response`.
pub fn shared_json(response: &Response) -> Option<Bytes> {
    let Value::Object(data) = &response.data else { return None };
    let Value::Binary(json) = data.first()?.1 else { return None };
    Some(json.clone())
}

impl OutputType for SharedEvent {
    fn type_name() -> Cow<'static, str> {
        GameEvent::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        GameEvent::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let Execution { plan, .. } = ctx.data_unchecked();
        let is_shareable = !plan.has_inner_variables && self.0.is_public();
        let live = self.0.live();
        let shared = match live.filter(|_| is_shareable).and_then(|it| it.rendering(plan.serial)) {
            Some(cell) => {
                cell.get_or_init(|| Box::pin(self.render_public(plan, ctx, field))).await.clone()
            }
            None => None,
        };
        let value = match shared {
            Some(json) => Ok(Value::Binary(Bytes::from_owner(Arc::<[u8]>::from(json)))),
            None => {
                Box::pin(async { GameEvent::from(self.0.clone()).resolve(ctx, field).await }).await
            }
        };
        live.inspect(|live| metrics::delivered(live.heard_at.elapsed()));
        value
    }
}

impl SharedEvent {
    /// `None` if the response has errors, is too long, or depends on who is signed in.
    async fn render_public(
        &self,
        plan: &Plan,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> Option<Arc<str>> {
        let visitor = Caller::new(ctx.data_unchecked::<Arc<Caller>>().address, None);
        let mut data = Data::default();
        data.insert(visitor.clone());
        let mut as_visitor = ctx.clone();
        as_visitor.execute_data = Some(&data);

        let event = GameEvent::from(self.0.in_public()).resolve(&as_visitor, field).await;
        let errors = std::mem::take(&mut *ctx.query_env.errors.lock().ok()?);
        let event = event.ok().filter(|_| errors.is_empty() && !visitor.session_was_read())?;
        let data = Value::Object([(field.node.response_key().node.clone(), event)].into());
        let json = serde_json::to_string(&plan.shape.complete(Response::new(data))).ok()?;
        (json.len() <= SHARED_BYTES).then(|| json.into())
    }
}
