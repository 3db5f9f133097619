//! `/readyz`.

use axum::extract::State;
use axum::http::StatusCode;

use super::Node;

pub async fn ready(State(node): State<Node>) -> (StatusCode, String) {
    match node.app.store.check_ready().await {
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, cause.in_public() + "\n"),
    }
}
