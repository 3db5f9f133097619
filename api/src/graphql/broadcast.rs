//! Delivers a subscription's results. A game's live event is rendered once for everyone who asked
//! the same.
//!
//! What is shared is rendered for someone who is not signed in, so it cannot hold a secret.

use std::sync::Arc;

use async_graphql::{Context, Data, Variables};
use async_stream::stream;
use futures_util::stream::{BoxStream, Empty, empty};
use futures_util::{Stream, StreamExt};
use parking_lot::Mutex;

use super::executor::Executor;
use super::fault::Fault;
use super::plan::Plan;
use super::types::GameEvent;
use super::{Caller, Delivery, Operation};
use crate::error::Result;
use crate::games::Moment;
use crate::metrics;

/// A longer rendering is not kept for others, since it stays for as long as its event does.
const SHARED_BYTES: usize = 16 << 10;

/// Where a resolver leaves the events that [`deliveries`] is to render.
#[derive(Clone, Default)]
struct SharedEvents(Arc<Mutex<Option<BoxStream<'static, Result<Moment>>>>>);

/// Makes `events` the results of the calling subscription. async-graphql would render each for
/// every subscriber, so the stream that it gets has only their type.
pub fn share<S>(ctx: &Context<'_>, events: S) -> Empty<GameEvent>
where
    S: Stream<Item = Result<Moment>> + Send + 'static,
{
    *ctx.data_unchecked::<SharedEvents>().0.lock() = Some(events.boxed());
    empty()
}

pub fn deliveries(
    executor: Arc<Executor>,
    Operation { plan, variables, .. }: Operation,
    caller: Arc<Caller>,
) -> impl Stream<Item = Delivery> {
    let kept = if plan.has_inner_variables { variables.clone() } else { Variables::default() };
    let subscriber = Subscriber { executor, plan, caller, variables: kept };
    stream! {
        let Subscriber { executor, plan, caller, .. } = &subscriber;
        let (shared, mut data) = (SharedEvents::default(), Data::default());
        data.insert(shared.clone());
        // Boxed, so that a spectator does not hold room for it once it has ended.
        let mut responses = executor.subscribe(plan, variables, caller.clone(), data).boxed();
        while let Some(delivery) = responses.next().await.map(Delivery::from) {
            caller.budget.refill();
            yield delivery;
        }
        drop(responses);

        let Some(mut events) = shared.0.lock().take() else { return };
        while let Some(event) = events.next().await {
            yield subscriber.deliver(event).await;
        }
    }
}

struct Subscriber {
    executor: Arc<Executor>,
    plan: Arc<Plan>,
    caller: Arc<Caller>,
    /// Those that the events' fields need.
    variables: Variables,
}

impl Subscriber {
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
        let is_alike = !self.plan.has_inner_variables && moment.is_public();
        let rendering = moment.live().filter(|_| is_alike)?.rendering(self.plan.serial)?;
        let render = async || {
            let nobody = Caller::new(self.caller.address, None);
            match Box::pin(self.render(Ok(moment.in_public()), nobody.clone())).await {
                Delivery::Next(json) if !nobody.was_asked_who() && json.len() <= SHARED_BYTES => {
                    Some(json)
                }
                _ => None,
            }
        };
        rendering.get_or_init(render).await.clone()
    }

    async fn render(&self, moment: Result<Moment>, caller: Arc<Caller>) -> Delivery {
        let event = moment.map(GameEvent::from).map_err(Fault);
        self.executor.render(&self.plan, self.variables.clone(), caller, event).await.into()
    }
}
