//! `/metrics`, on a separate address so that the public port does not expose it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::net::TcpListener;

use crate::app::App;
use crate::platform::jobs::Jobs;
use crate::platform::metrics;

/// A scrape matters most when the database hangs, so it does not wait long for it.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// Returns where it listens, if the operator asked for that.
pub async fn serve_metrics(app: &Arc<App>, jobs: &mut Jobs) -> anyhow::Result<Option<SocketAddr>> {
    metrics::start();
    let Some(address) = app.platform.config.metrics_listen else { return Ok(None) };
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("cannot serve the metrics on {address}"))?;
    let address = listener.local_addr()?;
    let router = Router::new().route("/metrics", get(scrape)).with_state(app.clone());
    jobs.spawn(async { _ = axum::serve(listener, router).await });
    Ok(Some(address))
}

async fn scrape(State(app): State<Arc<App>>) -> impl IntoResponse {
    let ping = tokio::time::timeout(PING_TIMEOUT, app.platform.store.ping()).await;
    ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::exposition(matches!(ping, Ok(Ok(())))))
}
