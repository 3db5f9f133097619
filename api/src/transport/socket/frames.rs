//! Reserves memory for a large incoming message as soon as a frame header gives its length.
//!
//! The WebSocket library limits each message, but a few hundred at once would fill the memory. It
//! also keeps its buffer at the largest size that it has had, so the lease lasts as the socket does.

use std::io::{self, Cursor};
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::OpCode;

use crate::app::App;
use crate::platform::limits::BODY_BYTES;
use crate::platform::resources::Lease;

/// The longest header of a frame.
const HEADER: usize = 14;

/// A connection whose reads fail with an [`crate::platform::error::Error`] when the memory cannot be reserved.
pub struct Metered<T> {
    pub io: T,
    app: Arc<App>,
    address: IpAddr,
    frames: Frames,
    lease: Option<Lease>,
}

impl<T> Metered<T> {
    pub fn new(io: T, app: Arc<App>, address: IpAddr) -> Self {
        Self { io, app, address, frames: Frames::default(), lease: None }
    }
}

/// Follows the frames in a stream of bytes, and looks only at their headers.
#[derive(Default)]
struct Frames {
    header: [u8; HEADER],
    header_bytes: usize,
    payload_left: usize,
    /// The fragments so far of a message that is not complete.
    gathered: usize,
}

impl Frames {
    /// The size of the largest message that `bytes` announce. The library refuses one past the limit.
    fn largest_in(&mut self, mut bytes: &[u8]) -> usize {
        let mut largest = 0;
        loop {
            let skipped = self.payload_left.min(bytes.len());
            (self.payload_left, bytes) = (self.payload_left - skipped, &bytes[skipped..]);
            if bytes.is_empty() {
                return largest;
            }
            let (had, more) = (self.header_bytes, bytes.len().min(HEADER - self.header_bytes));
            self.header[had..had + more].copy_from_slice(&bytes[..more]);
            let mut cursor = Cursor::new(&self.header[..had + more]);
            // The library will end the socket at a bad header.
            let Ok(Some((header, length))) = FrameHeader::parse(&mut cursor) else {
                self.header_bytes = had + more;
                return largest;
            };
            bytes = &bytes[cursor.position() as usize - had..];
            self.header_bytes = 0;
            self.payload_left = usize::try_from(length).unwrap_or(usize::MAX);
            let size = self.gathered.saturating_add(self.payload_left);
            if self.payload_left <= BODY_BYTES {
                largest = largest.max(size.min(BODY_BYTES));
            }
            if matches!(header.opcode, OpCode::Data(_)) {
                self.gathered = if header.is_final { 0 } else { size };
            }
        }
    }
}

impl<T: AsyncRead + Unpin> AsyncRead for Metered<T> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let Self { io, app, address, frames, lease } = self.get_mut();
        let before = buffer.filled().len();
        ready!(Pin::new(io).poll_read(cx, buffer))?;
        let largest = frames.largest_in(&buffer.filled()[before..]);
        Poll::Ready(
            app.platform.resources.buffer(lease, *address, largest).map_err(io::Error::other),
        )
    }
}

impl<T: AsyncWrite + Unpin> AsyncWrite for Metered<T> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.io).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use tokio_tungstenite::tungstenite::protocol::frame::Frame;
    use tokio_tungstenite::tungstenite::protocol::frame::coding::Data;

    use super::*;

    #[test]
    fn a_fragmented_message_is_added_up_however_its_bytes_are_split() {
        let part =
            |bytes, kind, is_last| Frame::message(vec![0xff; bytes], OpCode::Data(kind), is_last);
        let mut stream = Vec::new();
        for mut frame in [
            part(300, Data::Text, true),
            part(70_000, Data::Text, false),
            Frame::ping(vec![]),
            part(200, Data::Continue, true),
            part(5_000, Data::Text, true),
        ] {
            frame.header_mut().mask = Some([1, 2, 3, 4]);
            frame.format(&mut stream).expect("a vector takes any bytes");
        }

        for size in [1, 2, 3, 7, 13, 14, 15, 309, 1024, stream.len()] {
            let mut frames = Frames::default();
            let largest = stream.chunks(size).map(|chunk| frames.largest_in(chunk)).max();

            assert_eq!(largest, Some(70_200), "in chunks of {size}");
            assert_eq!((frames.header_bytes, frames.payload_left, frames.gathered), (0, 0, 0));
        }
    }
}
