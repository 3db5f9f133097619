//! Reads a request's body, within the limits on its size, its time and the node's memory.

use std::net::IpAddr;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;

use super::formats::Rejection;
use crate::app::App;
use crate::error::Error;
use crate::graphql::server_error;

pub async fn read(app: &App, from: IpAddr, body: Body, limit: usize) -> Result<Vec<u8>, Rejection> {
    let mut lease = None;
    let mut make_room = |bytes: usize| {
        if bytes > limit {
            return Err(Error::TooComplex(format!("The body has more than {limit} bytes.")));
        }
        app.intake.buffer(&mut lease, from, bytes)
    };
    // A body that announces its length is refused before any of it is read.
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
    make_room(announced)?;

    let gather = async {
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::with_capacity(announced));
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk
                .map_err(|_| Rejection::http(StatusCode::BAD_REQUEST, "The body was cut short."))?;
            make_room(bytes.len() + chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    let time = app.config.body_time;
    tokio::time::timeout(time, gather).await.unwrap_or_else(|_| {
        let error = Error::TooComplex(format!("The body took more than {time:?} to arrive."));
        Err(Rejection::Http(StatusCode::REQUEST_TIMEOUT, server_error(error).into()))
    })
}
