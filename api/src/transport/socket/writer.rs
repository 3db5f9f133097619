//! The sending half of a socket. The socket's operations share it behind a lock.

use std::pin::pin;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, SplitSink, SplitStream};
use futures_util::{FutureExt, SinkExt};
use tokio::io::{self, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{self, Message};

use super::protocol::Close;
use super::upgrade::WebSocket;
use crate::platform::limits::SOCKET_SILENCE;

/// How long a closing socket waits for running operations, and then for its client.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A longer message is sent in fragments, since tungstenite's buffer never shrinks.
const FRAGMENT: usize = 4_000;

/// Holds `None` once a write has failed or the socket is closed, so later writes fail at once.
pub struct Writer(Option<SplitSink<WebSocket, Message>>);

impl Writer {
    pub const fn new(sink: SplitSink<WebSocket, Message>) -> Self {
        Self(Some(sink))
    }

    /// Buffers a text message until the next flush. Not cancel-safe: it may stop between fragments.
    pub async fn queue(&mut self, json: Vec<u8>) -> Result<(), Close> {
        let (sink, json) = (self.0.as_mut().ok_or(Close::GONE)?, Bytes::from(json));
        let written = match json.len() {
            ..=FRAGMENT => with_timeout(sink.feed(fragment(&json, 0))).await,
            length => {
                let fragments = (0..length).step_by(FRAGMENT).map(|at| Ok(fragment(&json, at)));
                Box::pin(async { with_timeout(sink.send_all(&mut stream::iter(fragments))).await })
                    .await
            }
        };
        written.inspect_err(|_| self.0 = None)
    }

    pub async fn flush(&mut self) -> Result<(), Close> {
        let sink = self.0.as_mut().ok_or(Close::GONE)?;
        with_timeout(sink.flush()).await.inspect_err(|_| self.0 = None)
    }

    pub async fn ping(&mut self) -> Result<(), Close> {
        with_timeout(self.0.as_mut().ok_or(Close::GONE)?.send(Message::Ping(Bytes::new()))).await
    }

    pub async fn close(&mut self, stream: SplitStream<WebSocket>, close: Close) {
        let is_past_limit = close.is_past_limit();
        let frame = CloseFrame { code: close.0.into(), reason: close.1.into_owned().into() };
        let closing = async {
            // The sink's half holds one message, which reuniting would drop.
            self.flush().await.ok()?;
            let mut socket = self.0.take()?.reunite(stream).ok()?;
            socket.send(Message::Close(Some(frame))).await.ok()?;
            // The client may still be sending the refused message. Unless the rest of it is read,
            // the connection is reset and the client never sees the close frame.
            let mut io = Some(socket.into_inner().io).filter(|_| is_past_limit)?;
            io.shutdown().await.ok()?;
            io::copy(&mut io, &mut io::sink()).await.ok()
        };
        _ = timeout(CLOSE_TIMEOUT, closing).await;
    }
}

/// The frame of a text message that starts at byte `start`.
fn fragment(json: &Bytes, start: usize) -> Message {
    let end = json.len().min(start + FRAGMENT);
    let kind = if start == 0 { Data::Text } else { Data::Continue };
    Message::Frame(Frame::message(json.slice(start..end), OpCode::Data(kind), end == json.len()))
}

async fn with_timeout(write: impl Future<Output = tungstenite::Result<()>>) -> Result<(), Close> {
    // Nearly every write finishes at once. Trying it first without a waker saves a timer, and
    // keeps tokio-tungstenite from waking this task when the next message arrives.
    let mut write = pin!(write);
    let written = match write.as_mut().now_or_never() {
        Some(written) => Some(written),
        None => Box::pin(timeout(SOCKET_SILENCE, write)).await.ok(),
    };
    written.and_then(Result::ok).ok_or(Close::GONE)
}
