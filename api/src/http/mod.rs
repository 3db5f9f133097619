//! Everything that is served on the port.

mod avatars;
mod body;
mod connection;
mod cookies;
mod credentials;
mod cross_origin;
mod envelope;
mod event_stream;
mod export;
mod formats;
mod frames;
mod graphql;
mod health;
pub mod listener;
mod metrics;
mod operations;
pub mod origin;
mod outbox;
mod protocol;
mod proxy_faults;
mod remote;
mod socket;
mod telemetry;
mod unread;
mod upgrade;
mod wire;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
pub use metrics::serve_metrics;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::graphql::Api;

#[derive(Clone)]
struct Node {
    app: Arc<App>,
    api: Api,
    stopping: CancellationToken,
    /// Sockets outlive their HTTP requests, so a stopping node waits for them here.
    sockets: TaskTracker,
}

pub fn router(
    app: Arc<App>,
    stopping: CancellationToken,
    sockets: TaskTracker,
) -> anyhow::Result<Router> {
    let site = site::router(app.config.web_dir.clone())?;
    let router = Router::new()
        .route("/graphql", get(graphql::get).post(graphql::post))
        .route("/avatars/{file}", get(avatars::get))
        .route("/export/games/{file}", get(export::game))
        .route("/export/players/{file}", get(export::player))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(health::ready));
    let node = Node { api: Api::new(app.clone()), app: app.clone(), stopping, sockets };
    Ok(cross_origin::allow(router, &app.config.allowed_origins)
        .route("/telemetry", post(telemetry::post))
        .with_state(node)
        .merge(site)
        .layer(from_fn_with_state(app, envelope::wrap)))
}
