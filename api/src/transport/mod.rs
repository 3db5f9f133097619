//! HTTP, WebSockets and server-sent events: the routes, and the limits on connections and requests.

mod avatars;
mod body;
mod connection;
mod cookies;
mod cors;
mod credentials;
mod event_stream;
mod export;
mod formats;
mod graphql;
pub mod listener;
mod metrics;
mod middleware;
pub mod origin;
mod previews;
mod proxy_warnings;
mod remote;
mod socket;
mod telemetry;
mod unread;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
pub use metrics::serve_metrics;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::graphql::Executor;

/// The state that every handler gets.
#[derive(Clone)]
struct Node {
    app: Arc<App>,
    executor: Arc<Executor>,
    stopping: CancellationToken,
    /// Sockets outlive their HTTP requests, so a stopping node waits for them here.
    sockets: TaskTracker,
}

pub fn router(
    app: Arc<App>,
    stopping: CancellationToken,
    sockets: TaskTracker,
) -> anyhow::Result<Router> {
    let site = site::router(app.platform.config.web_dir.clone())?;
    let router = Router::new()
        .route("/graphql", get(graphql::get).post(graphql::post))
        .route("/avatars/{file}", get(avatars::get))
        .route("/export/games/{file}", get(export::game))
        .route("/export/players/{file}", get(export::player))
        .route("/export/tournaments/{id}/{file}", get(export::tournament))
        .route("/preview/{kind}/{file}", get(previews::picture))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready));
    let node = Node { executor: Executor::new(&app).into(), app: app.clone(), stopping, sockets };
    Ok(cors::allow(router, &app.platform.config.allowed_origins)
        .route("/telemetry", post(telemetry::post))
        .with_state(node.clone())
        .merge(site.layer(from_fn_with_state(node, previews::add_tags)))
        .layer(from_fn_with_state(app, middleware::wrap)))
}

async fn ready(State(node): State<Node>) -> (StatusCode, String) {
    match node.app.platform.store.check_ready().await {
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, cause.in_public() + "\n"),
    }
}
