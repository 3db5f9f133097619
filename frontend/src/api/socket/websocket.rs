//! One WebSocket, from its handshake until it closes or falls silent.

use std::cell::RefCell;

use gloo_events::EventListener;
use gloo_timers::callback::{Interval, Timeout};
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use web_sys::{CloseEvent, MessageEvent, WebSocket};

use super::{Connection, client::CLIENT};
use crate::{
    api::{TIMEOUT_MS, proxy},
    host,
};

const HEARTBEAT_MS: u32 = 10_000;
/// The protocol's Unauthorized and Forbidden.
const SESSION_ENDED: [u16; 2] = [4401, 4403];

pub struct Socket {
    socket: WebSocket,
    /// Runs while a reply is awaited, because a browser takes minutes to notice a dead network.
    watchdog: RefCell<Option<Timeout>>,
    _heartbeat: Interval,
    _listeners: [EventListener; 3],
}

impl Socket {
    pub fn open() -> Option<Self> {
        let address = host::absolute("/graphql").replacen("http", "ws", 1);
        let socket = WebSocket::new_with_str(&address, "graphql-transport-ws").ok()?;
        let opened = EventListener::new(&socket, "open", |_| {
            proxy::note_socket_opened();
            let payload = json!({ "anonymous": host::is_embedded() });
            CLIENT.with(|client| {
                client.send(&json!({ "type": "connection_init", "payload": payload }))
            });
        });
        let heard = EventListener::new(&socket, "message", |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            CLIENT.with(|client| client.receive(serde_json::from_str(&text).unwrap_or_default()));
        });
        let closed = EventListener::new(&socket, "close", |event| {
            let has_ended = SESSION_ENDED.contains(&event.unchecked_ref::<CloseEvent>().code());
            let how = if has_ended { Connection::Rejected } else { Connection::Lost };
            CLIENT.with(|client| client.disconnected(how));
        });
        let opening = Self {
            socket,
            watchdog: RefCell::default(),
            _heartbeat: Interval::new(HEARTBEAT_MS, || CLIENT.with(|client| client.probe())),
            _listeners: [opened, heard, closed],
        };
        opening.start_watchdog();
        Some(opening)
    }

    pub fn send(&self, message: &Value) {
        // A failure here is followed by `close`, after which everything open is sent again.
        let _ = self.socket.send_with_str(&message.to_string());
    }

    pub fn start_watchdog(&self) {
        let give_up = || CLIENT.with(|client| client.disconnected(Connection::Lost));
        self.watchdog.borrow_mut().get_or_insert_with(|| Timeout::new(TIMEOUT_MS, give_up));
    }

    pub fn stop_watchdog(&self) {
        self.watchdog.take();
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}
