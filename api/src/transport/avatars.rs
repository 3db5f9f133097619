//! `/avatars/ID.svg` and `/avatars/ID.png`.

use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::Node;
use super::credentials::Credential;
use crate::accounts::generated_avatar;
use crate::platform::settings::Access;

pub async fn get(
    State(node): State<Node>,
    Path(file): Path<String>,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let is_closed = node.app.platform.settings.access() != Access::Anyone;
    if is_closed {
        let session = Credential::of(&headers, &node.app, true).session(&node.app).await;
        let viewer = session.ok().flatten().map(|it| it.player);
        node.app.accounts.check_admitted(viewer).await.map_err(|_| StatusCode::FORBIDDEN)?;
    }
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
    let caching = if is_closed { "private, max-age=86400" } else { "public, max-age=86400" };
    let headers = [(CONTENT_TYPE, media_type), (CACHE_CONTROL, caching)];
    Ok((headers, bytes).into_response())
}
