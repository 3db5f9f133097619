//! `/readyz`.

use axum::extract::State;
use axum::http::StatusCode;

use super::Node;

pub async fn ready(State(node): State<Node>) -> (StatusCode, &'static str) {
    match node.app.store.ping().await {
        Ok(()) => (StatusCode::OK, "ok\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
    }
}
