//! GraphQL over WebSocket.
//!
//! async-graphql has this protocol too, but it runs mutations in any order, and has no place to
//! bound a query before validation or to end a session.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::Node;
use super::credentials::Credential;
use super::operations::Operations;
use super::protocol::{Close, Incoming, Outgoing};
use super::upgrade::Upgrade;
use super::wire::{PARTING, Wire};
use crate::accounts::Session;
use crate::error::Error;
use crate::graphql::server_error;
use crate::intake::Pass;
use crate::limits::CONNECTION_INIT;

const PING: Duration = Duration::from_secs(10);

pub fn accept(node: Node, pass: Pass, headers: &HeaderMap, upgrade: Upgrade) {
    let credential = Credential::of(headers, &node.app, false);
    node.sockets.clone().spawn(async move {
        let has_subprotocol = upgrade.has_subprotocol;
        let socket = Box::pin(upgrade.socket(node.app.clone(), pass.address));
        let Some(mut wire) = socket.await.map(|it| Wire::new(it, node.app.clone(), pass.address))
        else {
            return;
        };
        let Err(close) = match has_subprotocol {
            true => converse(&node, &pass, credential, &mut wire).await,
            false => Err(Close::WRONG_SUBPROTOCOL),
        };
        Box::pin(wire.close(close)).await;
    });
}

async fn converse(
    node: &Node,
    pass: &Pass,
    credential: Credential,
    wire: &mut Wire,
) -> Result<std::convert::Infallible, Close> {
    let greeting =
        node.stopping.run_until_cancelled(timeout(CONNECTION_INIT, greet(node, credential, wire)));
    // The steps before and after the loop are boxed, so that an idle socket does not hold room for them.
    let greeting = Box::pin(greeting);
    let session = greeting.await.ok_or(Close::RESTARTING)?.map_err(|_| Close::INIT_TIMEOUT)??;
    let _online = session.map(|session| node.app.roster.connect(session.player));
    let session_ending =
        session.map_or_else(Arc::default, |session| node.app.sessions.ending(session));
    wire.send(Outgoing::ConnectionAck.to_text(), true).await?;

    let mut operations = Operations::new(node, pass.address, session, session_ending.clone());
    // Its own token, so that sockets do not contend for the node's.
    let stopping = node.stopping.child_token();
    // In this set the alarm is polled only when it rings, not for every message.
    let mut alarms = FuturesUnordered::from_iter([alarm(&session_ending, &stopping)]);
    let close = loop {
        tokio::select! {
            message = wire.receive(), if operations.has_room() => match message? {
                (Incoming::Subscribe { id, payload }, lease) => operations.start(id, payload, lease)?,
                (Incoming::Complete { id }, _) => operations.stop(&id),
                (Incoming::Ping, _) => wire.send(Outgoing::Pong.to_text(), true).await?,
                (Incoming::Pong, _) => {}
                (Incoming::ConnectionInit { .. }, _) => return Err(Close::SECOND_INIT),
            },
            reply = operations.next() => wire.pass_on(reply, &mut operations).await?,
            Some(rung) = alarms.next() => match rung {
                Some(close) => break close,
                None => {
                    alarms.push(alarm(&session_ending, &stopping));
                    wire.ping().await?;
                }
            },
        }
    };
    _ = Box::pin(timeout(PARTING, part(wire, operations, &close))).await;
    Err(close)
}

/// Why the socket must close, or `None` when it is time for a ping.
async fn alarm(session_ending: &CancellationToken, stopping: &CancellationToken) -> Option<Close> {
    tokio::select! {
        () = session_ending.cancelled() => Some(Close::SESSION_ENDED),
        () = stopping.cancelled() => Some(Close::RESTARTING),
        () = sleep(PING) => None,
    }
}

/// Waits for `connection_init`. A token in it takes the place of the upgrade's credential.
async fn greet(
    node: &Node,
    mut credential: Credential,
    wire: &mut Wire,
) -> Result<Option<Session>, Close> {
    let payload = loop {
        match wire.receive().await?.0 {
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
        Error::InvalidToken | Error::Banned | Error::NotAtPublicUrl => Close::INVALID_TOKEN,
        _ => Close::UNAVAILABLE,
    })
}

/// Ends the subscriptions, and delivers the replies of the mutations that are under way.
async fn part(wire: &mut Wire, mut operations: Operations, close: &Close) -> Result<(), Close> {
    let subscriptions = operations.stop_subscriptions();
    // After a restart clients subscribe again by themselves, which an error would prevent.
    if *close == Close::SESSION_ENDED {
        let errors = [server_error(Error::InvalidToken)];
        for id in subscriptions {
            wire.send(Outgoing::Error { id: &id, payload: &errors }.to_text(), true).await?;
        }
    }
    while !operations.is_idle() {
        let reply = operations.next().await;
        wire.pass_on(reply, &mut operations).await?;
    }
    Ok(())
}
