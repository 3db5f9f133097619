//! A game's live event, which all its spectators share.

use std::borrow::Cow;

use async_graphql::parser::types::Field;
use async_graphql::registry::Registry;
use async_graphql::{ContextSelectionSet, OutputType, Positioned, ServerResult, Value};

use super::GameEvent;
use crate::games::ViewedEvent;
use crate::graphql::execution::sharing::shared;
use crate::platform::metrics;

/// A [`GameEvent`] in a subscription.
pub struct SharedEvent(ViewedEvent);

impl From<ViewedEvent> for SharedEvent {
    fn from(event: ViewedEvent) -> Self {
        Self(event)
    }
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
        let live = self.0.live();
        let json = match live.filter(|_| self.0.is_public()) {
            Some(live) => {
                shared(&live.renderings, || GameEvent::from(self.0.in_public()), ctx, field).await
            }
            None => None,
        };
        let value = match json {
            Some(json) => Ok(json),
            None => {
                Box::pin(async { GameEvent::from(self.0.clone()).resolve(ctx, field).await }).await
            }
        };
        live.inspect(|live| metrics::delivered(live.heard_at.elapsed()));
        value
    }
}
