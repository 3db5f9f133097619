//! Starts a node, runs its chores, and stops it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::error::Result;
use crate::http::listener;
use crate::store::Store;
use crate::{Config, http};

const TICK: Duration = Duration::from_millis(250);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
/// How long requests under way get to finish when the node stops.
const DRAIN: Duration = Duration::from_secs(5);

/// A running node. Dropping it stops it at once, and [`Self::stop`] lets it drain.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    app: Arc<App>,
    stopping: CancellationToken,
    connections: TaskTracker,
    chores: JoinSet<()>,
}

impl Server {
    /// Migrates the database, then serves.
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        let listener = listener::listen(config.listen)?;
        let address = listener.local_addr()?;
        let store = Store::open(&config.database_url).await?;
        let app = App::new(config, store).await?;
        app.enrol_computer().await?;
        app.beat().await.context("cannot join the other nodes")?;

        let (stopping, connections) = (CancellationToken::new(), TaskTracker::new());
        let router = http::router(app.clone(), stopping.clone(), connections.clone())?;
        connections.spawn(listener::serve(
            listener,
            app.clone(),
            router,
            stopping.clone(),
            connections.clone(),
        ));

        let mut chores = JoinSet::new();
        let metrics_address = http::serve_metrics(&app, &mut chores).await?;
        let mut server = Self { address, metrics_address, app, stopping, connections, chores };
        server.start_chores();
        Ok(server)
    }

    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    pub const fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// Finishes the requests under way, closes the sockets and signs off.
    pub async fn stop(mut self) {
        self.stopping.cancel();
        self.connections.close();
        if tokio::time::timeout(DRAIN, self.connections.wait()).await.is_err() {
            tracing::warn!("stopping with requests still under way");
        }
        self.chores.shutdown().await;
        if let Err(error) = self.app.sign_off().await {
            tracing::warn!("cannot sign off: {error}");
        }
        _ = tokio::time::timeout(DRAIN, self.app.store.close()).await;
    }

    fn start_chores(&mut self) {
        self.every(SECOND, "heartbeat", |app| async move { app.beat().await });
        self.every(SECOND, "watching games", |app| async move { app.poll_watched_games().await });
        self.every(SECOND, "checking sessions", |app| async move { app.poll_sessions().await });
        self.every(SECOND, "reading keys", |app| async move { app.keys.reload().await });
        self.every(TICK, "deadlines", |app| async move { app.sweep_deadlines().await });
        self.every(2 * SECOND, "open games", |app| async move { app.sweep_open_games().await });
        self.every(TICK, "the lobby", |app| async move { app.poll_lobby().await });
        self.every(SECOND, "pairing", |app| async move { app.pair_seekers().await });
        self.every(MINUTE, "tidying", |app| async move {
            app.quotas.tidy();
            app.store.delete_expired_sessions(app.now()).await
        });
        self.chores.spawn(self.app.clone().send_hints());
        self.chores.spawn(self.app.clone().receive_hints());
    }

    /// Repeats a chore for good. A run of failures is logged once.
    fn every<F>(&mut self, period: Duration, name: &'static str, chore: fn(Arc<App>) -> F)
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let app = self.app.clone();
        self.chores.spawn(async move {
            let mut is_failing = false;
            loop {
                tokio::time::sleep(period).await;
                match (chore(app.clone()).await, is_failing) {
                    (Err(error), false) => tracing::warn!("{name} failed: {error}"),
                    (Ok(()), true) => tracing::info!("{name} works again"),
                    _ => continue,
                }
                is_failing = !is_failing;
            }
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopping.cancel();
    }
}
