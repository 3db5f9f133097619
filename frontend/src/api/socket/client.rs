//! The open operations, and the socket that carries them at the moment.
//!
//! A callback may subscribe or unsubscribe, so no borrow is held while one runs.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use domain::PlayerId;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use serde_json::{Value, json};
use yew::Callback;

use super::{Connection, websocket::Socket};
use crate::{
    api::{Failure, Request, backoff, failure::data_of, operation, proxy},
    host,
};

operation!(ViewerId, "queries/viewer-id.graphql");

thread_local! {
    pub static CLIENT: Client = Client::new();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Has one reply. With a `sender`, it waits until the socket is known to be that player's.
    Call {
        sender: Option<PlayerId>,
    },
    Stream,
    /// Asks which player each new socket is signed in as.
    Identity,
}

pub struct Entry {
    kind: Kind,
    request: Rc<dyn Fn() -> Request>,
    sink: Callback<Result<Value, Failure>>,
    /// How often in a row the server has ended the stream.
    restarts: u32,
    /// The server refused the stream, so only another connection is worth a try.
    is_refused: bool,
    restart: Option<Timeout>,
}

impl Entry {
    pub fn new(
        kind: Kind,
        request: Rc<dyn Fn() -> Request>,
        sink: Callback<Result<Value, Failure>>,
    ) -> Self {
        Self { kind, request, sink, restarts: 0, is_refused: false, restart: None }
    }
}

#[derive(Default)]
pub struct Client {
    socket: RefCell<Option<Socket>>,
    connection: Cell<Connection>,
    /// Whose cookie the socket was opened with, once the server has said. Another tab may have
    /// changed the cookie since the socket before.
    identity: Cell<Option<Option<PlayerId>>>,
    /// Attempts to connect that have failed in a row.
    failures: Cell<u32>,
    reconnect: RefCell<Option<Timeout>>,
    last_id: Cell<u32>,
    entries: RefCell<BTreeMap<u32, Entry>>,
    watchers: RefCell<BTreeMap<u32, Callback<Connection>>>,
}

impl Client {
    fn new() -> Self {
        let probe = |_: &_| CLIENT.with(Self::probe);
        EventListener::new(&host::window(), "online", probe).forget();
        EventListener::new(&host::window(), "offline", probe).forget();
        EventListener::new(&host::document(), "visibilitychange", probe).forget();
        let client = Self { socket: RefCell::new(Socket::open()), ..Self::default() };
        let request = Rc::new(|| Request::new::<ViewerId>(viewer_id::Variables));
        let sink = Callback::from(|reply| CLIENT.with(|client| client.identify(reply)));
        client.add(Entry::new(Kind::Identity, request, sink));
        client
    }

    pub fn connection(&self) -> Connection {
        self.connection.get()
    }

    pub fn add(&self, entry: Entry) -> u32 {
        let id = self.next_id();
        self.entries.borrow_mut().insert(id, entry);
        self.start(id);
        id
    }

    pub fn watch(&self, on_change: Callback<Connection>) -> u32 {
        let id = self.next_id();
        self.watchers.borrow_mut().insert(id, on_change);
        id
    }

    pub fn remove(&self, id: u32) {
        let _watcher = self.watchers.borrow_mut().remove(&id);
        let entry = self.entries.borrow_mut().remove(&id);
        if entry.is_some_and(|entry| entry.kind == Kind::Stream) && self.is_open() {
            self.send(&json!({ "type": "complete", "id": id.to_string() }));
        }
    }

    pub fn change_identity(&self) {
        let _calls: Vec<_> = self
            .entries
            .borrow_mut()
            .extract_if(.., |_, entry| matches!(entry.kind, Kind::Call { .. }))
            .collect();
        self.failures.set(0);
        self.connect();
        self.set_connection(Connection::Opening);
    }

    /// Finds out now whether the server can be reached.
    pub fn probe(&self) {
        if self.is_open() {
            self.send(&json!({ "type": "ping" }));
            self.with_socket(Socket::start_watchdog);
        } else if self.socket.borrow().is_none() {
            self.connect();
        }
    }

    pub fn send(&self, message: &Value) {
        self.with_socket(|socket| socket.send(message));
    }

    pub fn receive(&self, mut message: Value) {
        self.with_socket(Socket::stop_watchdog);
        let id = message["id"].as_str().and_then(|id| id.parse().ok()).unwrap_or_default();
        let payload = message.get_mut("payload").map(Value::take).unwrap_or_default();
        match message["type"].as_str().unwrap_or_default() {
            "connection_ack" => self.resume(),
            "ping" => self.send(&json!({ "type": "pong" })),
            "pong" => self.failures.set(0),
            "next" => self.deliver(id, data_of(payload)),
            "error" => {
                self.deliver(id, Err(Failure::of_error(&payload[0])));
                self.restart_later(id);
            }
            "complete" => self.restart_later(id),
            _ => {}
        }
    }

    pub fn disconnected(&self, how: Connection) {
        self.socket.take();
        let pause = backoff::pause_ms(self.failures.replace(self.failures.get() + 1));
        self.reconnect.replace(Some(Timeout::new(pause, || CLIENT.with(Self::connect))));
        self.set_connection(how);
        proxy::note_socket_lost();
    }

    fn connect(&self) {
        self.reconnect.take();
        match Socket::open() {
            Some(socket) => _ = self.socket.replace(Some(socket)),
            None => self.disconnected(Connection::Lost),
        }
    }

    fn resume(&self) {
        let ids: Vec<_> = self.entries.borrow().keys().copied().collect();
        self.connection.set(Connection::Open);
        self.identity.take();
        ids.into_iter().for_each(|id| self.start(id));
        // Only a socket that answers counts as a success, and ends the backoff.
        self.probe();
        self.set_connection(Connection::Open);
    }

    /// Starts the calls that were waiting to learn whose socket this is.
    fn identify(&self, reply: Result<Value, Failure>) {
        let viewer = match reply {
            Ok(data) => data["viewer"]["id"].as_str().and_then(|id| id.parse().ok()),
            Err(failure) if failure.is_passing() => return,
            Err(_) => None,
        };
        self.identity.set(Some(viewer));
        let waits = |entry: &Entry| matches!(entry.kind, Kind::Call { sender: Some(_) });
        let ids: Vec<_> =
            self.entries.borrow().iter().filter(|(_, it)| waits(it)).map(|(&id, _)| id).collect();
        ids.into_iter().for_each(|id| self.start(id));
    }

    fn start(&self, id: u32) {
        let started = self.with_entry(id, |entry| {
            (entry.restart, entry.is_refused) = (None, false);
            (entry.kind, entry.request.clone())
        });
        let Some((kind, request)) = started.filter(|_| self.is_open()) else { return };
        if let Kind::Call { sender: Some(sender) } = kind {
            match self.identity.get() {
                None => return,
                Some(viewer) if viewer == Some(sender) => {}
                Some(_) => return self.deliver(id, Err(Failure::SignedOut)),
            }
        }
        self.send(&json!({ "type": "subscribe", "id": id.to_string(), "payload": request() }));
        if kind != Kind::Stream {
            self.with_socket(Socket::start_watchdog);
        }
    }

    fn deliver(&self, id: u32, message: Result<Value, Failure>) {
        let sink = self.with_entry(id, |entry| {
            match &message {
                Ok(_) => entry.restarts = 0,
                Err(failure) => entry.is_refused = !failure.is_passing(),
            }
            entry.sink.clone()
        });
        if let Some(sink) = sink {
            sink.emit(message);
        }
    }

    /// No subscription of this API has an end, so one that the server completes is started again.
    fn restart_later(&self, id: u32) {
        self.with_entry(id, |entry| {
            let is_answered = entry.kind == Kind::Identity && self.identity.get().is_some();
            if !entry.is_refused && !is_answered {
                let restart = move || CLIENT.with(|client| client.start(id));
                entry.restart = Some(Timeout::new(backoff::pause_ms(entry.restarts), restart));
                entry.restarts += 1;
            }
        });
    }

    fn set_connection(&self, connection: Connection) {
        self.connection.set(connection);
        let watchers: Vec<_> = self.watchers.borrow().values().cloned().collect();
        watchers.iter().for_each(|watcher| watcher.emit(connection));
    }

    fn is_open(&self) -> bool {
        self.connection() == Connection::Open
    }

    fn next_id(&self) -> u32 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    fn with_socket(&self, act: impl FnOnce(&Socket)) {
        if let Some(socket) = &*self.socket.borrow() {
            act(socket);
        }
    }

    fn with_entry<T>(&self, id: u32, act: impl FnOnce(&mut Entry) -> T) -> Option<T> {
        self.entries.borrow_mut().get_mut(&id).map(act)
    }
}
