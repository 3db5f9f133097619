//! The one socket that the whole app shares. It speaks `graphql-transport-ws`, reconnects with
//! backoff, and then sends every open operation again, oldest first.

mod client;
mod websocket;

use std::rc::Rc;

use domain::PlayerId;
use futures_channel::oneshot;
use gloo_timers::future::TimeoutFuture;
use serde::de::DeserializeOwned;
use yew::Callback;

use self::client::{CLIENT, Entry, Kind};
use super::{Failure, Request, backoff, operation::read};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Connection {
    /// For the first time, or as another player.
    #[default]
    Opening,
    Open,
    Lost,
    /// Lost because the session has ended.
    Rejected,
}

impl Connection {
    pub fn is_down(self) -> bool {
        matches!(self, Self::Lost | Self::Rejected)
    }
}

/// Ends a subscription or a watch when it is dropped.
pub struct Handle(u32);

impl Drop for Handle {
    fn drop(&mut self) {
        CLIENT.with(|client| client.remove(self.0));
    }
}

/// `request` is asked at each start, so that a stream can resume where it broke off.
pub fn subscribe<Data: DeserializeOwned>(
    request: impl Fn() -> Request + 'static,
    on_message: impl Fn(Result<Data, Failure>) + 'static,
) -> Handle {
    let sink = Callback::from(move |message: Result<_, _>| on_message(message.and_then(read)));
    Handle(CLIENT.with(|client| client.add(Entry::new(Kind::Stream, Rc::new(request), sink))))
}

/// Sends a query, or a mutation with an idempotency key, across any lost connections. It is sent
/// again after each failure that is `worth_retrying`. With a `sender`, it fails as signed out rather
/// than go over another player's connection.
pub async fn call<Data: DeserializeOwned>(
    request: Request,
    sender: Option<PlayerId>,
    worth_retrying: impl Fn(&Failure) -> bool,
) -> Result<Data, Failure> {
    let mut failures = 0;
    loop {
        let (reply_to, receiver) = oneshot::channel();
        let reply_to = std::cell::Cell::new(Some(reply_to));
        let sink = Callback::from(move |reply| _ = reply_to.take().map(|it| it.send(reply)));
        let request = request.clone();
        let entry = Entry::new(Kind::Call { sender }, Rc::new(move || request.clone()), sink);
        let _handle = Handle(CLIENT.with(|client| client.add(entry)));
        match receiver.await.unwrap_or(Err(Failure::SignedOut)) {
            Err(failure) if worth_retrying(&failure) => {
                TimeoutFuture::new(backoff::pause_ms(failures)).await;
            }
            reply => return reply.and_then(read),
        }
        failures += 1;
    }
}

pub fn connection() -> Connection {
    CLIENT.with(|client| client.connection())
}

/// Tells `on_change` the state of the connection, now and whenever it changes.
pub fn watch(on_change: impl Fn(Connection) + 'static) -> Handle {
    on_change(connection());
    Handle(CLIENT.with(|client| client.watch(on_change.into())))
}

/// Connects again at once, because a socket keeps the identity that it was opened with. Calls
/// that are still unanswered fail, so that none is made in another player's name.
pub fn change_identity() {
    CLIENT.with(|client| client.change_identity());
}
