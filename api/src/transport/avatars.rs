//! `/avatars/ID.svg` and `/avatars/ID.png`.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use super::Node;
use crate::accounts::generated_avatar;

pub async fn get(
    State(node): State<Node>,
    Path(file): Path<String>,
) -> Result<Response, StatusCode> {
    let (id, extension) = file.split_once('.').ok_or(StatusCode::NOT_FOUND)?;
    let player = id.parse().map_err(|_| StatusCode::NOT_FOUND)?;
    let (media_type, bytes) = match extension {
        "svg" => ("image/svg+xml", generated_avatar(player).into_bytes()),
        "png" => {
            let upload = node
                .app
                .accounts
                .players
                .avatar(player)
                .await
                .map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
            ("image/png", upload.ok_or(StatusCode::NOT_FOUND)?)
        }
        _ => return Err(StatusCode::NOT_FOUND),
    };
    // A new upload has a new URL. The day limits how long a deleted one lingers in caches.
    let headers = [(CONTENT_TYPE, media_type), (CACHE_CONTROL, "public, max-age=86400")];
    Ok((headers, bytes).into_response())
}
