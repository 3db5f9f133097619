//! The messages of one socket, in and out, within the limits on their size and their time.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::poll_immediate;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{self, Message};

use super::operations::Operations;
use super::protocol::{Close, Incoming};
use super::upgrade::WebSocket;
use crate::app::App;
use crate::error::Error;
use crate::intake::Lease;
use crate::limits::{BODY_BYTES, SOCKET_SILENCE};

/// How long a closing socket waits for the replies that it still owes, and for its client.
pub const PARTING: Duration = Duration::from_secs(1);
/// A longer message leaves in pieces, since the library's buffer never shrinks.
const FRAGMENT: usize = 16 << 10;
/// After this many the socket is read again, however many more are ready.
const REPLIES_PER_WRITE: usize = 32;

pub struct Wire {
    socket: WebSocket,
    app: Arc<App>,
    address: IpAddr,
    heard_at: Instant,
}

impl Wire {
    pub fn new(socket: WebSocket, app: Arc<App>, address: IpAddr) -> Self {
        Self { socket, app, address, heard_at: Instant::now() }
    }

    /// The next message, and the memory that is set aside for acting on it. Cancel-safe.
    pub async fn receive(&mut self) -> Result<(Incoming, Option<Lease>), Close> {
        loop {
            let message = self.socket.next().await.ok_or(Close::GONE)?.map_err(unreadable)?;
            self.heard_at = Instant::now();
            match message {
                Message::Text(text) => {
                    let lease = self.app.intake.admit(self.address, text.as_bytes())?;
                    return Ok((Incoming::parse(&text).ok_or(Close::MALFORMED)?, lease));
                }
                Message::Binary(_) => return Err(Close::MALFORMED),
                Message::Close(_) | Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => {}
            }
        }
    }

    /// Replies that are ready together leave in one write.
    pub async fn pass_on(
        &mut self,
        mut reply: Option<String>,
        operations: &mut Operations,
    ) -> Result<(), Close> {
        for left in (0..REPLIES_PER_WRITE).rev() {
            if let Some(text) = reply {
                self.send(text, false).await?;
            }
            if left == 0 || !operations.has_more().await {
                break;
            }
            reply = operations.next().await;
        }
        within_patience(self.socket.flush()).await
    }

    pub async fn send(&mut self, text: String, flush: bool) -> Result<(), Close> {
        if text.len() > FRAGMENT {
            return Box::pin(self.send_in_pieces(text)).await;
        }
        within_patience(self.socket.feed(Message::text(text))).await?;
        if flush { within_patience(self.socket.flush()).await } else { Ok(()) }
    }

    async fn send_in_pieces(&mut self, text: String) -> Result<(), Close> {
        let count = text.len().div_ceil(FRAGMENT);
        let frames = (1..).zip(text.as_bytes().chunks(FRAGMENT)).map(|(number, piece)| {
            let kind = if number == 1 { Data::Text } else { Data::Continue };
            Frame::message(piece.to_vec(), OpCode::Data(kind), number == count)
        });
        let mut messages = futures_util::stream::iter(frames).map(Message::Frame).map(Ok).boxed();
        within_patience(self.socket.send_all(&mut messages)).await
    }

    pub async fn ping(&mut self) -> Result<(), Close> {
        if self.heard_at.elapsed() > SOCKET_SILENCE {
            return Err(Close::GONE);
        }
        within_patience(self.socket.send(Message::Ping(Default::default()))).await
    }

    pub async fn close(mut self, close: Close) {
        let is_past_limit = close.is_past_limit();
        let frame = CloseFrame { code: close.0.into(), reason: close.1.into_owned().into() };
        let part = async {
            self.socket.send(Message::Close(Some(frame))).await.ok()?;
            // The client may be in the middle of the message, and would see only a broken connection.
            let mut io = Some(self.socket.into_inner().io).filter(|_| is_past_limit)?;
            io.shutdown().await.ok()?;
            copy(&mut io, &mut sink()).await.ok()
        };
        _ = timeout(PARTING, part).await;
    }
}

fn unreadable(error: tungstenite::Error) -> Close {
    match error {
        tungstenite::Error::Capacity(_) => {
            Error::TooComplex(format!("The message has more than {BODY_BYTES} bytes.")).into()
        }
        tungstenite::Error::Io(error) => error.downcast::<Error>().map_or(Close::GONE, Close::from),
        _ => Close::MALFORMED,
    }
}

async fn within_patience(
    write: impl Future<Output = tungstenite::Result<()>>,
) -> Result<(), Close> {
    // Nearly every write goes through at once, and needs no timer.
    let mut write = pin!(write);
    let written = match poll_immediate(&mut write).await {
        Some(written) => Some(written),
        None => Box::pin(timeout(SOCKET_SILENCE, write)).await.ok(),
    };
    written.and_then(Result::ok).ok_or(Close::GONE)
}
