//! Accepts connections until the node stops.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use axum::Router;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connection::serve_connection;
use crate::app::App;

/// Connections that may wait to be accepted, as when every client reconnects after a restart.
const BACKLOG: u32 = 4_096;

pub fn bind(address: SocketAddr) -> anyhow::Result<TcpSocket> {
    // Each socket is an open file, and the usual soft limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(1 << 20) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        Ok(socket)
    };
    bind().map_err(|error| cannot_listen(address, &error))
}

pub fn listen(socket: TcpSocket, address: SocketAddr) -> anyhow::Result<TcpListener> {
    socket.listen(BACKLOG).map_err(|error| cannot_listen(address, &error))
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "cannot listen on {address}: the address is in use. Pass --listen with another port."
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    }
}

pub async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    router: Router,
    stopping: CancellationToken,
    connections: TaskTracker,
) {
    let spawn = |(stream, peer)| {
        let (app, router) = (app.clone(), router.clone());
        connections.spawn(serve_connection(stream, peer, app, router, stopping.child_token()));
    };
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok(connection) => spawn(connection),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Most likely there are too many open files, so retrying at once would fail too.
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
    match close(listener) {
        Ok(waiting) => waiting.into_iter().for_each(spawn),
        Err(error) => tracing::warn!("cannot accept the last connections: {error}"),
    }
}

/// Returns the connections in the backlog. Closing would reset them, with their requests sent.
fn close(listener: TcpListener) -> io::Result<Vec<(TcpStream, SocketAddr)>> {
    let listener = listener.into_std()?;
    let waiting: Vec<_> = (0..BACKLOG).map_while(|_| listener.accept().ok()).collect();
    drop(listener);
    let adopt = |(stream, peer): (std::net::TcpStream, _)| {
        stream.set_nonblocking(true)?;
        Ok((TcpStream::from_std(stream)?, peer))
    };
    waiting.into_iter().map(adopt).collect()
}
