//! Reads a request's body, within the limits on its size, its time and the node's memory.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::header::EXPECT;
use axum::http::{HeaderMap, StatusCode};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::formats::Rejection;
use crate::app::App;
use crate::platform::error::Error;

/// How long the rest of a refused body is read and thrown away. Many clients read the response
/// only after sending the whole body, and would otherwise see a connection reset.
const LINGER: Duration = Duration::from_secs(2);

pub async fn read(
    app: &App,
    from: IpAddr,
    headers: &HeaderMap,
    body: Body,
    limit: usize,
) -> Result<Vec<u8>, Rejection> {
    let mut lease = None;
    let mut reserve = |bytes: usize| {
        if bytes > limit {
            return Err(Error::TooComplex(format!("The body has more than {limit} bytes.")));
        }
        app.platform.resources.buffer(&mut lease, from, bytes)
    };
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    let mut chunks = body.into_data_stream();
    // A body that announces its length is refused before any of it is read.
    if let Err(error) = reserve(announced) {
        // Reading would make hyper send `100 Continue`, which asks the client for the body.
        if !headers.contains_key(EXPECT) {
            discard(chunks);
        }
        return Err(error.into());
    }

    let gather = async {
        let mut bytes = Vec::with_capacity(announced);
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk
                .map_err(|_| Rejection::http(StatusCode::BAD_REQUEST, "The body was cut short."))?;
            if let Err(error) = reserve(bytes.len() + chunk.len()) {
                discard(chunks);
                return Err(error.into());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    let time = app.platform.config.body_time;
    timeout(time, gather).await.unwrap_or_else(|_| Err(Rejection::timed_out("body", time)))
}

fn discard(mut chunks: BodyDataStream) {
    tokio::spawn(timeout(LINGER, async move { while let Some(Ok(_)) = chunks.next().await {} }));
}
