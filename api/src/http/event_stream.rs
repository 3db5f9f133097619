//! GraphQL over server-sent events: the "distinct connections" mode of `graphql-sse`.

use std::convert::Infallible;
use std::sync::Arc;

use async_graphql::Response;
use async_stream::stream;
use axum::http::header::CONTENT_TYPE;
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Sse};
use futures_util::{Stream, StreamExt};

use super::Node;
use crate::error::Error;
use crate::graphql::{Caller, Delivery, Operation, server_error};

/// The one result of a query or a mutation, or the errors that kept an operation from running.
pub fn once(result: &Response) -> axum::response::Response {
    // In one piece, so that its length is known. JSON from serde has no line breaks.
    let text = format!("event: next\ndata: {}\n\nevent: complete\ndata: null\n\n", json(result));
    ([(CONTENT_TYPE, "text/event-stream")], text).into_response()
}

/// `held` is kept for as long as the stream is open.
pub fn follow(
    node: Node,
    operation: Operation,
    caller: Arc<Caller>,
    held: impl Send + 'static,
) -> axum::response::Response {
    let session = caller.session();
    respond(stream! {
        let _held = held;
        let _online = session.map(|session| node.app.roster.connect(session.player));
        let session_ending = session.map_or_else(Arc::default, |session| node.app.sessions.ending(session));
        let mut results = node.api.subscribe(operation, caller);
        loop {
            let result = tokio::select! {
                result = results.next() => result,
                () = session_ending.cancelled() => Some(Response::from_errors(vec![server_error(Error::InvalidToken)]).into()),
                // With no `complete`, the client comes back.
                () = node.stopping.cancelled() => return,
            };
            match result {
                Some(Delivery::Next(json)) => yield next(json),
                Some(Delivery::Failed(response)) => { yield next(json(&response)); break }
                None => break,
            }
        }
        yield complete();
    })
}

fn respond(events: impl Stream<Item = Event> + Send + 'static) -> axum::response::Response {
    let events = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::new());
    // nginx would otherwise hold events back until its buffer is full.
    ([("x-accel-buffering", "no")], events).into_response()
}

fn json(result: &Response) -> String {
    serde_json::to_string(result).expect("a reply is plain data")
}

fn next(json: impl AsRef<str>) -> Event {
    Event::default().event("next").data(json)
}

/// A browser's `EventSource` drops an event that has no data.
fn complete() -> Event {
    Event::default().event("complete").data("null")
}
