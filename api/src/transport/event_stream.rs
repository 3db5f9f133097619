//! GraphQL over server-sent events: the "distinct connections" mode of `graphql-sse`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use async_graphql::Response;
use async_stream::stream;
use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::StreamExt;

use super::{Node, unread};
use crate::graphql::{Caller, Delivery, Operation, server_error};
use crate::platform::error::Error;

const MEDIA_TYPE: &str = "text/event-stream";
/// A browser's `EventSource` drops an event that has no data.
const COMPLETE: &[u8] = b"event: complete\ndata: null\n\n";
/// A comment, which keeps a proxy from closing a quiet stream.
const KEEP_ALIVE: &[u8] = b":\n\n";
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(15);

/// The one result of a query or a mutation, or the errors that kept an operation from running.
pub fn once(result: &Response) -> axum::response::Response {
    // In one chunk, so that its length is known.
    ([(CONTENT_TYPE, MEDIA_TYPE)], last(result)).into_response()
}

/// `held` is kept for as long as the stream is open.
pub fn follow(
    node: Node,
    operation: Operation,
    caller: Arc<Caller>,
    held: impl Send + 'static,
) -> axum::response::Response {
    let (session, reader) = (caller.session(), caller.address);
    let chunks = stream! {
        let _held = held;
        let _online = session.map(|session| node.app.cluster.roster.connect(session.player));
        let session_ending = session.map_or_else(Arc::default, |session| node.app.accounts.sessions.ending(session));
        let mut results = node.executor.subscribe(operation, caller);
        loop {
            let (text, is_last) = tokio::select! {
                result = results.next() => match result {
                    Some(Delivery::Next(json)) => (next(&json), false),
                    Some(Delivery::Failed(response)) => (last(&response), true),
                    None => (COMPLETE.into(), true),
                },
                () = session_ending.cancelled() => (failure(Error::InvalidToken), true),
                () = tokio::time::sleep(KEEP_ALIVE_INTERVAL) => (KEEP_ALIVE.into(), false),
                // Without a `complete` event, the client reconnects.
                () = node.stopping.cancelled() => return,
            };
            match unread::count_chunk(&node.app.platform.resources, reader, text.into()) {
                Ok(chunk) => yield chunk,
                Err(error) => { yield Bytes::from(failure(error)); return }
            }
            if is_last {
                return;
            }
        }
    };
    let headers = [(CONTENT_TYPE, MEDIA_TYPE), (CACHE_CONTROL, "no-cache")];
    // nginx would otherwise hold events back until its buffer is full.
    let unbuffered = [("x-accel-buffering", "no")];
    (headers, unbuffered, Body::from_stream(chunks.map(Ok::<_, Infallible>))).into_response()
}

/// JSON from serde has no line breaks.
fn next(json: &[u8]) -> Vec<u8> {
    [b"event: next\ndata: ", json, b"\n\n"].concat()
}

fn last(result: &Response) -> Vec<u8> {
    [&next(&serde_json::to_vec(result).expect("a reply is plain data")), COMPLETE].concat()
}

fn failure(error: Error) -> Vec<u8> {
    last(&Response::from_errors(vec![server_error(error)]))
}
