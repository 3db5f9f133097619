//! GraphQL over WebSocket.
//!
//! async-graphql has this protocol too, but it runs mutations in any order, and has no place to
//! bound a query before validation or to end a session.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, WebSocket};
use axum::http::HeaderMap;
use axum::response::Response;
use futures_util::SinkExt;
use tokio::time::{Instant, timeout};

use super::Node;
use super::credentials::Credential;
use super::operations::Operations;
use super::protocol::{Close, Incoming, Outgoing, SUBPROTOCOL};
use crate::accounts::Session;
use crate::error::Error;
use crate::graphql::server_error;
use crate::intake::Pass;
use crate::limits::{BODY_BYTES, CONNECTION_INIT, SOCKET_SILENCE};

const PING: Duration = Duration::from_secs(10);
/// How long a closing socket waits for the replies that it still owes.
const PARTING: Duration = Duration::from_secs(1);
/// The default is 128 KiB for each socket, and nearly every message is a few hundred bytes.
const BUFFER: usize = 1024;

pub fn accept(node: Node, pass: Pass, headers: &HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    let credential = Credential::of(headers, &node.app.config, false);
    let tracked = node.sockets.token();
    let upgrade = upgrade
        .protocols([SUBPROTOCOL])
        .max_message_size(BODY_BYTES)
        .max_frame_size(BODY_BYTES)
        .read_buffer_size(BUFFER)
        .write_buffer_size(BUFFER);
    upgrade.on_upgrade(move |socket| async move {
        let mut wire = Wire { socket, heard_at: Instant::now() };
        let Err(Close(code, reason)) = converse(&node, &pass, credential, &mut wire).await;
        let close = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        _ = timeout(PARTING, wire.socket.send(close)).await;
        drop(tracked);
    })
}

async fn converse(
    node: &Node,
    pass: &Pass,
    credential: Credential,
    wire: &mut Wire,
) -> Result<std::convert::Infallible, Close> {
    wire.socket.protocol().ok_or(Close::WRONG_SUBPROTOCOL)?;
    let greeting =
        node.stopping.run_until_cancelled(timeout(CONNECTION_INIT, greet(node, credential, wire)));
    // The steps before and after the loop are boxed, so that an idle socket does not hold room for them.
    let greeting = Box::pin(greeting);
    let session = greeting.await.ok_or(Close::RESTARTING)?.map_err(|_| Close::INIT_TIMEOUT)??;
    let _online = session.map(|session| node.app.roster.connect(session.player));
    let session_ending =
        session.map_or_else(Arc::default, |session| node.app.sessions.ending(session));
    wire.send(Outgoing::ConnectionAck.to_text(), true).await?;

    let mut operations =
        Operations::new(node.api.clone(), pass.address, session, session_ending.clone());
    let mut pings = tokio::time::interval_at(Instant::now() + PING, PING);
    // Its own token, so that sockets do not contend for the node's.
    let stopping = node.stopping.child_token();
    let (mut ended, mut stopped) = (pin!(session_ending.cancelled()), pin!(stopping.cancelled()));
    let close = loop {
        tokio::select! {
            message = wire.receive(), if operations.has_room() => match message? {
                Incoming::Subscribe { id, payload } => operations.start(id, payload)?,
                Incoming::Complete { id } => operations.stop(&id),
                Incoming::Ping => wire.send(Outgoing::Pong.to_text(), true).await?,
                Incoming::Pong => {}
                Incoming::ConnectionInit { .. } => return Err(Close::SECOND_INIT),
            },
            reply = operations.next() => wire.pass_on(reply, &operations).await?,
            _ = pings.tick() => wire.ping().await?,
            () = &mut ended => break Close::SESSION_ENDED,
            () = &mut stopped => break Close::RESTARTING,
        }
    };
    _ = Box::pin(timeout(PARTING, part(wire, operations, close))).await;
    Err(close)
}

/// Waits for `connection_init`. A token in it takes the place of the upgrade's credential.
async fn greet(
    node: &Node,
    mut credential: Credential,
    wire: &mut Wire,
) -> Result<Option<Session>, Close> {
    let payload = loop {
        match wire.receive().await? {
            Incoming::ConnectionInit { payload } => break payload.unwrap_or_default(),
            Incoming::Ping => wire.send(Outgoing::Pong.to_text(), true).await?,
            Incoming::Pong => {}
            Incoming::Subscribe { .. } | Incoming::Complete { .. } => {
                return Err(Close::NOT_INITIALISED);
            }
        }
    };
    if let Some((_, value)) = payload
        .iter()
        .find(|(key, value)| key.eq_ignore_ascii_case("authorization") && !value.is_null())
    {
        credential = Credential::Authorization(value.as_str().unwrap_or_default().into());
    }
    credential.session(&node.app).await.map_err(|error| match error {
        Error::InvalidToken | Error::Banned => Close::INVALID_TOKEN,
        _ => Close::UNAVAILABLE,
    })
}

/// Ends the subscriptions, and delivers the replies of the mutations that are under way.
async fn part(wire: &mut Wire, mut operations: Operations, close: Close) -> Result<(), Close> {
    let subscriptions = operations.stop_subscriptions();
    // After a restart clients subscribe again by themselves, which an error would prevent.
    if close == Close::SESSION_ENDED {
        let errors = [server_error(Error::InvalidToken)];
        for id in subscriptions {
            wire.send(Outgoing::Error { id: &id, payload: &errors }.to_text(), true).await?;
        }
    }
    while !operations.is_idle() {
        let reply = operations.next().await;
        wire.pass_on(reply, &operations).await?;
    }
    Ok(())
}

struct Wire {
    socket: WebSocket,
    heard_at: Instant,
}

impl Wire {
    /// Cancel-safe.
    async fn receive(&mut self) -> Result<Incoming, Close> {
        loop {
            // The only read error that a client can still be told of is a message over the limit.
            let message =
                self.socket.recv().await.ok_or(Close::GONE)?.map_err(|_| Close::TOO_BIG)?;
            self.heard_at = Instant::now();
            match message {
                Message::Text(text) => {
                    return serde_json::from_str(&text).map_err(|_| Close::MALFORMED);
                }
                Message::Binary(_) => return Err(Close::MALFORMED),
                Message::Close(_) | Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    /// Replies that are ready together leave in one write.
    async fn pass_on(
        &mut self,
        reply: Option<String>,
        operations: &Operations,
    ) -> Result<(), Close> {
        match reply {
            Some(text) => self.send(text, !operations.has_more().await).await,
            None => within_patience(self.socket.flush()).await,
        }
    }

    async fn send(&mut self, text: String, flush: bool) -> Result<(), Close> {
        within_patience(self.socket.feed(Message::text(text))).await?;
        if flush { within_patience(self.socket.flush()).await } else { Ok(()) }
    }

    async fn ping(&mut self) -> Result<(), Close> {
        if self.heard_at.elapsed() > SOCKET_SILENCE {
            return Err(Close::GONE);
        }
        within_patience(self.socket.send(Message::Ping(Default::default()))).await
    }
}

async fn within_patience(
    write: impl Future<Output = Result<(), axum::Error>>,
) -> Result<(), Close> {
    timeout(SOCKET_SILENCE, write).await.ok().and_then(Result::ok).ok_or(Close::GONE)
}
