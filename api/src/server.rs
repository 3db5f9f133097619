//! Starts a node and stops it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::platform::config::Config;
use crate::platform::jobs::Jobs;
use crate::platform::store::{Store, select};
use crate::transport;
use crate::transport::listener;

/// How long requests under way get to finish when the node stops.
const DRAIN: Duration = Duration::from_secs(5);

/// A running node. Dropping it stops it at once, and [`Self::stop`] lets it drain.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    app: Arc<App>,
    stopping: CancellationToken,
    connections: TaskTracker,
    jobs: Jobs,
}

impl Server {
    /// Migrates the database, then serves.
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        let socket = listener::bind(config.listen)?;
        let address = socket.local_addr()?;
        let store = Store::open(&config.database_url).await?;
        let store = store.listening_at(config.direct_database_url.as_deref()).await?;
        let mut jobs = Jobs::default();
        let app = App::start(config, store, &mut jobs).await?;

        let (stopping, connections) = (CancellationToken::new(), TaskTracker::new());
        let router = transport::router(app.clone(), stopping.clone(), connections.clone())?;
        connections.spawn(listener::serve(
            // Until now connections were refused, so a proxy took them to a node that is ready.
            listener::listen(socket, address)?,
            app.clone(),
            router,
            stopping.clone(),
            connections.clone(),
        ));

        let metrics_address = transport::serve_metrics(&app, &mut jobs).await?;
        Ok(Self { address, metrics_address, app, stopping, connections, jobs })
    }

    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    pub const fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    pub async fn has_administrator(&self) -> anyhow::Result<bool> {
        let admins = "SELECT id FROM players WHERE is_admin LIMIT 1";
        Ok(!select::<i64>(&self.app.platform.store.reads, admins, []).await?.is_empty())
    }

    /// Finishes the requests under way, closes the sockets and signs off.
    pub async fn stop(mut self) {
        self.app.cluster.begin_stopping();
        self.stopping.cancel();
        self.connections.close();
        if tokio::time::timeout(DRAIN, self.connections.wait()).await.is_err() {
            tracing::warn!("stopping with requests still under way");
        }
        self.jobs.0.shutdown().await;
        let stored = self.app.accounts.store_activity(true).await;
        if let Err(error) = self.app.cluster.sign_off().await.and(stored) {
            tracing::warn!("cannot sign off: {error}");
        }
        _ = tokio::time::timeout(DRAIN, self.app.platform.store.close()).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopping.cancel();
    }
}
