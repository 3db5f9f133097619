//! The `gameEvents` subscription, with each event rendered once for everyone who asked the same.
//!
//! What is shared is rendered for someone who is not signed in, so it cannot hold a secret.

use std::sync::Arc;

use async_graphql::parser::types::Field;
use async_graphql::{ID, Positioned, Response, ServerResult, Variables};
use async_stream::stream;
use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt};

use super::documents::{Document, Plain};
use super::fault::Fault;
use super::roots::watch_game;
use super::types::GameEvent;
use super::{Api, Caller, Delivery, Operation, brief, mend};
use crate::error::Result;
use crate::games::Moment;
use crate::metrics;

pub const FIELD: &str = "gameEvents";
/// A longer rendering is not kept for others, since it stays for as long as its event does.
const SHARED_BYTES: usize = 16 << 10;

/// `operation` must be plain, and have [`FIELD`] alone.
pub fn follow(api: Api, operation: Operation, caller: Arc<Caller>) -> impl Stream<Item = Delivery> {
    stream! {
        let document = operation.document.clone();
        let Some(plain) = &document.plain else { return };
        let Some(field) = plain.only_field(FIELD) else { return };
        let mut watcher =
            Watcher { api, document: &document, plain, field, caller, variables: Variables::default() };
        let mut moments = match Box::pin(watcher.begin(operation)).await {
            Ok(moments) => moments,
            Err(delivery) => { yield delivery; return }
        };
        while let Some(moment) = moments.next().await {
            yield watcher.deliver(moment).await;
        }
    }
}

struct Watcher<'a> {
    api: Api,
    document: &'a Document,
    plain: &'a Plain,
    field: &'a Positioned<Field>,
    caller: Arc<Caller>,
    /// Those that the events' fields need.
    variables: Variables,
}

impl Watcher<'_> {
    async fn begin(
        &mut self,
        operation: Operation,
    ) -> Result<BoxStream<'static, Result<Moment>>, Delivery> {
        let direct = &self.api.0.direct;
        direct.validate(&operation, self.plain).await?;
        if self.plain.has_inner_variables {
            self.variables = operation.variables.clone();
        }
        let run = direct.run(self.document, self.plain, operation.variables, self.caller.clone());
        let context = run.context(self.field, self.field);
        let moments: ServerResult<_> = async {
            let (_, id) = context.param_value::<ID>("gameId", None)?;
            let (_, after) = context.param_value("afterVersion", Some(|| 0))?;
            let moments = watch_game(&context, &id, after).await;
            moments.map_err(|it| async_graphql::Error::from(it).into_server_error(self.field.pos))
        }
        .await;
        let failure = |error| Response::from_errors(vec![context.set_error_path(error)]).into();
        moments.map(StreamExt::boxed).map_err(failure)
    }

    async fn deliver(&self, moment: Result<Moment>) -> Delivery {
        let shared = match &moment {
            Ok(moment) => self.shared(moment).await,
            Err(_) => None,
        };
        let heard_at = moment.as_ref().ok().and_then(Moment::live).map(|live| live.heard_at);
        let delivery = match shared {
            Some(json) => Delivery::Next(json),
            None => {
                self.caller.budget.refill();
                Box::pin(self.render(moment, self.caller.clone())).await
            }
        };
        heard_at.inspect(|heard_at| metrics::delivered(heard_at.elapsed()));
        delivery
    }

    async fn shared(&self, moment: &Moment) -> Option<Arc<str>> {
        let is_alike = !self.plain.has_inner_variables && moment.is_public();
        let rendering = moment.live().filter(|_| is_alike)?.rendering(self.document.serial)?;
        let render = async || {
            let (moment, nobody) = (moment.in_public(), Caller::new(self.caller.address, None));
            let delivery = match brief::seen_move(&self.field.node, &moment) {
                Some(response) => response.into(),
                None => Box::pin(self.render(Ok(moment), nobody.clone())).await,
            };
            match delivery {
                Delivery::Next(json) if !nobody.was_asked_who() && json.len() <= SHARED_BYTES => {
                    Some(json)
                }
                _ => None,
            }
        };
        rendering.get_or_init(render).await.clone()
    }

    async fn render(&self, moment: Result<Moment>, caller: Arc<Caller>) -> Delivery {
        let run = self.api.0.direct.run(self.document, self.plain, self.variables.clone(), caller);
        let event = moment.map(GameEvent::from).map_err(Fault);
        mend(run.show(self.field, event).await, &self.document.outline).into()
    }
}
