//! GraphQL over WebSocket: reads a socket's messages, from `connection_init` to the close.
//!
//! `async-graphql-axum` has a socket too. This one is kept for what that cannot do: run a client's
//! mutations in order and to their end, close when the session ends, bound what a slow reader
//! queues, and send an event that was rendered once to all spectators. At 64 tables it also carries
//! 7 % more moves a second.

mod frames;
mod operations;
mod protocol;
mod upgrade;
mod writer;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use futures_util::StreamExt;
use futures_util::stream::SplitStream;
use operations::Operations;
use protocol::{Close, Incoming, Outgoing};
use tokio::sync::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite::{self, Message};
pub use upgrade::Upgrade;
use upgrade::WebSocket;
use writer::{CLOSE_TIMEOUT, Writer};

use super::Node;
use super::credentials::Credential;
use crate::accounts::Session;
use crate::platform::error::Error;
use crate::platform::limits::{BODY_BYTES, CONNECTION_INIT, SOCKET_SILENCE};
use crate::platform::resources::{Lease, Pass};

const PING_INTERVAL: Duration = Duration::from_secs(10);

pub fn accept(node: Node, pass: Pass, headers: &HeaderMap, upgrade: Upgrade) {
    let credential = Credential::of(headers, &node.app, false);
    let (sockets, has_subprotocol) = (node.sockets.clone(), upgrade.has_subprotocol);
    // The steps before and after the read loop are boxed, to keep an idle socket's task small.
    let opening = Box::pin(async move {
        let address = pass.address;
        let (sink, stream) = upgrade.socket(node.app.clone(), address).await?.split();
        let writer = Arc::new(Mutex::new(Writer::new(sink)));
        Some(Socket { node, stream, writer, address, last_read: Instant::now(), _pass: pass })
    });
    sockets.spawn(async move {
        let Some(mut socket) = opening.await else { return };
        let Err(close) = match has_subprotocol {
            true => socket.serve(credential).await,
            false => Err(Close::WRONG_SUBPROTOCOL),
        };
        Box::pin(async { socket.writer.lock().await.close(socket.stream, close).await }).await;
    });
}

struct Socket {
    node: Node,
    stream: SplitStream<WebSocket>,
    writer: Arc<Mutex<Writer>>,
    address: IpAddr,
    last_read: Instant,
    _pass: Pass,
}

impl Socket {
    async fn serve(&mut self, credential: Credential) -> Result<Infallible, Close> {
        // A child token, so that sockets do not contend for the lock in the node's.
        let stopping = self.node.stopping.child_token();
        let init = stopping.run_until_cancelled(timeout(CONNECTION_INIT, self.init(credential)));
        let session = Box::pin(init).await.ok_or(Close::RESTARTING)?;
        let session = session.map_err(|_| Close::INIT_TIMEOUT)??;
        let app = &self.node.app;
        let _online = session.map(|session| app.cluster.roster.connect(session.player));
        let session_ended =
            session.map_or_else(Arc::default, |session| app.accounts.sessions.ending(session));
        Box::pin(self.send(Outgoing::ConnectionAck)).await?;

        let mut operations = Operations::new(self, session, session_ended.clone());
        let close = tokio::select! {
            failure = self.read_messages(&mut operations) => return failure,
            () = session_ended.cancelled() => Close::SESSION_ENDED,
            () = stopping.cancelled() => Close::RESTARTING,
        };
        _ = Box::pin(timeout(CLOSE_TIMEOUT, operations.drain(&close))).await;
        Err(close)
    }

    /// Waits for `connection_init`. A token in it replaces the upgrade request's credential, and
    /// `anonymous` drops that, since a browser cannot open a socket without its cookies.
    async fn init(&mut self, mut credential: Credential) -> Result<Option<Session>, Close> {
        let payload = loop {
            match self.receive().await?.0 {
                Incoming::ConnectionInit { payload } => break payload.unwrap_or_default(),
                Incoming::Ping => self.send(Outgoing::Pong).await?,
                Incoming::Pong => {}
                Incoming::Subscribe { .. } | Incoming::Complete { .. } => {
                    return Err(Close::NOT_INITIALISED);
                }
            }
        };
        if payload.get("anonymous").is_some_and(|value| value == true) {
            credential = Credential::None;
        }
        if let Some((_, value)) = payload
            .iter()
            .find(|(key, value)| key.eq_ignore_ascii_case("authorization") && !value.is_null())
        {
            credential = Credential::Authorization(value.as_str().unwrap_or_default().into());
        }
        credential.session(&self.node.app).await.map_err(|error| match error {
            Error::InvalidToken | Error::Banned | Error::NotAtPublicUrl => Close::INVALID_TOKEN,
            _ => Close::UNAVAILABLE,
        })
    }

    async fn read_messages(&mut self, operations: &mut Operations) -> Result<Infallible, Close> {
        let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let read = async { (operations.reserve().await, self.receive().await) };
            tokio::select! {
                (permit, received) = read => match received? {
                    (Incoming::Subscribe { id, payload }, lease) => {
                        operations.start(id, payload.into(), permit, lease)?;
                    }
                    (Incoming::Complete { id }, _) => operations.stop(&id),
                    (Incoming::Ping, _) => Box::pin(self.send(Outgoing::Pong)).await?,
                    (Incoming::Pong, _) => {}
                    (Incoming::ConnectionInit { .. }, _) => return Err(Close::SECOND_INIT),
                },
                _ = pings.tick() => Box::pin(self.ping()).await?,
            }
        }
    }

    /// The next message, and the memory that is reserved for acting on it. Cancel-safe.
    async fn receive(&mut self) -> Result<(Incoming, Option<Lease>), Close> {
        loop {
            let message = self.stream.next().await.ok_or(Close::GONE)?.map_err(read_failure)?;
            self.last_read = Instant::now();
            match message {
                Message::Text(text) => {
                    let lease =
                        self.node.app.platform.resources.admit(self.address, text.as_bytes())?;
                    return Ok((Incoming::parse(&text).ok_or(Close::MALFORMED)?, lease));
                }
                Message::Binary(_) => return Err(Close::MALFORMED),
                Message::Close(_) | Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => {}
            }
        }
    }

    async fn send(&self, message: Outgoing<'_>) -> Result<(), Close> {
        let mut writer = self.writer.lock().await;
        writer.queue(message.to_json()).await?;
        writer.flush().await
    }

    async fn ping(&self) -> Result<(), Close> {
        if self.last_read.elapsed() > SOCKET_SILENCE {
            return Err(Close::GONE);
        }
        self.writer.lock().await.ping().await
    }
}

fn read_failure(error: tungstenite::Error) -> Close {
    match error {
        tungstenite::Error::Capacity(_) => {
            Error::TooComplex(format!("The message has more than {BODY_BYTES} bytes.")).into()
        }
        tungstenite::Error::Io(error) => error.downcast::<Error>().map_or(Close::GONE, Close::from),
        _ => Close::MALFORMED,
    }
}
