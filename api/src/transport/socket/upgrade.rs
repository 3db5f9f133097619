//! The WebSocket handshake. axum's own gives no access to the byte stream, which `frames` meters.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::SEC_WEBSOCKET_PROTOCOL;
use axum::response::Response;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::frames::Metered;
use super::protocol::SUBPROTOCOL;
use crate::app::App;
use crate::platform::limits::BODY_BYTES;

/// The default is 128 KiB for each socket, and nearly every message is a few hundred bytes.
const BUFFER: usize = 1024;

pub type WebSocket = WebSocketStream<Metered<TokioIo<Upgraded>>>;

pub struct Upgrade {
    pub has_subprotocol: bool,
    connection: OnUpgrade,
}

impl Upgrade {
    /// Also returns the 101 response. `None` if the request does not ask for a socket.
    pub fn from_request(request: &mut Request) -> Option<(Self, Response)> {
        let connection = request.extensions_mut().remove()?;
        let mut response = create_response_with_body(request, Body::empty).ok()?;
        let lines = request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).into_iter();
        let mut offered =
            lines.filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(','));
        let has_subprotocol = offered.any(|name| name.trim() == SUBPROTOCOL);
        if has_subprotocol {
            response
                .headers_mut()
                .insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(SUBPROTOCOL));
        }
        Some((Self { has_subprotocol, connection }, response))
    }

    /// Resolves once the response is sent. `None` if the client has gone by then.
    pub async fn socket(self, app: Arc<App>, address: IpAddr) -> Option<WebSocket> {
        let io = Metered::new(TokioIo::new(self.connection.await.ok()?), app, address);
        let config = WebSocketConfig::default()
            .max_message_size(Some(BODY_BYTES))
            .max_frame_size(Some(BODY_BYTES))
            .read_buffer_size(BUFFER)
            .write_buffer_size(BUFFER);
        Some(WebSocketStream::from_raw_socket(io, Role::Server, Some(config)).await)
    }
}
