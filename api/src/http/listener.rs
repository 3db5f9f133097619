//! Accepts connections until the node stops.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use axum::Router;
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connection::converse;
use crate::app::App;

/// Connections that may wait to be accepted, as when every client comes back after a restart.
const BACKLOG: u32 = 4_096;

pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    // Each socket is an open file, and the usual soft limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(1 << 20) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "cannot listen on {address}: the address is in use. Pass --listen with another port."
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

pub async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    router: Router,
    stopping: CancellationToken,
    connections: TaskTracker,
) {
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                let (app, router) = (app.clone(), router.clone());
                connections.spawn(converse(stream, peer, app, router, stopping.child_token()));
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Most likely there are too many open files, which takes a while to pass.
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
