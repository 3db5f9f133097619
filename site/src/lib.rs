//! Serves the web app: its pages in the visitor's language, and their precompressed assets.
//!
//! Which pages exist is data in the bundle, so this crate knows none of them by name.

mod manifest;
mod negotiation;
mod reply;
mod store;

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};

use crate::store::Store;

const NOT_BUILT: &str = "This binary was built without its web app (GRIDFOLD_WEB=skip). \
    Build it again without that variable, or pass --web-dir. The API is at /graphql.\n";

/// Answers every address that no other route claims, from the embedded app or from a folder
/// written by `gridfold-bundler`.
pub fn router(web_dir: Option<PathBuf>) -> Result<Router> {
    Ok(match Store::open(web_dir)? {
        Some(store) => Router::new().fallback(serve).with_state(Arc::new(store)),
        None => Router::new().fallback(async || (StatusCode::NOT_FOUND, NOT_BUILT)),
    })
}

async fn serve(
    State(store): State<Arc<Store>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    if method != Method::GET && method != Method::HEAD {
        return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
    }
    if let Some(id) = linked_game(&uri) {
        return Redirect::to(&format!("/game/{id}")).into_response();
    }
    // Only a folder can fail, as it does while the bundler rewrites it.
    reply::to(&store, &uri, &headers).await.unwrap_or_else(|_| {
        (StatusCode::SERVICE_UNAVAILABLE, "The web app's folder cannot be read.\n").into_response()
    })
}

/// The id in `/game?gameId=ID`, still percent-encoded.
fn linked_game(uri: &Uri) -> Option<String> {
    let query = uri.query().filter(|_| uri.path() == "/game")?;
    let id = query
        .split('&')
        .find_map(|pair| pair.strip_prefix("gameId="))
        .filter(|id| !id.is_empty())?;
    // Whatever the id holds, it stays one segment of the path.
    let escape = |byte: u8| match byte {
        b'%' | b'-' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    Some(id.bytes().map(escape).collect())
}
