//! Starts a node, runs its chores, and stops it.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::error::Result;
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
        let listener = listen(config.listen).await?;
        let address = listener.local_addr()?;
        let store = Store::open(&config.database_url).await?;
        let app = App::new(config, store).await?;
        app.enrol_computer().await?;
        app.beat().await.context("cannot join the other nodes")?;

        let (stopping, connections) = (CancellationToken::new(), TaskTracker::new());
        let router = http::router(app.clone(), stopping.clone(), connections.clone())?;
        // Moves are small, and waiting to fill a packet would hold each for 40 ms.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let serve =
            axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>());
        connections
            .spawn(serve.with_graceful_shutdown(stopping.clone().cancelled_owned()).into_future());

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

async fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "cannot listen on {address}: the address is in use. Pass --listen with another port."
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}
