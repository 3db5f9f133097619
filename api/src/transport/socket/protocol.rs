//! The messages and close codes of `graphql-transport-ws`.

use std::borrow::Cow;

use async_graphql::{Request, Response, ServerError, Variables};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::platform::error::Error;
use crate::platform::metrics;

pub const SUBPROTOCOL: &str = "graphql-transport-ws";

/// Unlike async-graphql's `Request`, it requires `query`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameters {
    query: String,
    operation_name: Option<String>,
    #[serde(default)]
    variables: Variables,
    /// None are supported, but the shape is checked.
    #[serde(rename = "extensions")]
    _extensions: Option<Map<String, Value>>,
}

impl From<Parameters> for Request {
    fn from(parameters: Parameters) -> Self {
        let mut request = Self::new(parameters.query).variables(parameters.variables);
        request.operation_name = parameters.operation_name;
        request
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Incoming {
    ConnectionInit { payload: Option<Map<String, Value>> },
    Subscribe { id: String, payload: Parameters },
    Complete { id: String },
    Ping,
    Pong,
}

impl Incoming {
    pub fn parse(text: &str) -> Option<Self> {
        // serde copies a whole message to find its tag, so the usual kind is tried first.
        #[derive(Deserialize)]
        struct Subscribe<'a> {
            r#type: &'a str,
            id: String,
            payload: Parameters,
        }
        match serde_json::from_str(text) {
            Ok(Subscribe { r#type: "subscribe", id, payload }) => {
                Some(Self::Subscribe { id, payload })
            }
            _ => serde_json::from_str(text).ok(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outgoing<'a> {
    ConnectionAck,
    Next { id: &'a str, payload: &'a Response },
    Complete { id: &'a str },
    Error { id: &'a str, payload: &'a [ServerError] },
    Pong,
}

impl Outgoing<'_> {
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a message is plain data")
    }
}

/// A `next` message up to its payload, for payloads that are JSON already.
pub fn next_prefix(id: &str) -> Vec<u8> {
    format!(r#"{{"type":"next","id":{},"payload":"#, Value::from(id)).into_bytes()
}

/// Why the server closes a socket.
#[derive(PartialEq, Eq)]
pub struct Close(pub u16, pub Cow<'static, str>);

impl Close {
    pub const GONE: Self = Self::new(1001, "No answer");
    pub const RESTARTING: Self = Self::new(1012, "The server is restarting");
    pub const UNAVAILABLE: Self = Self::new(Self::TRY_LATER, "UNAVAILABLE");
    pub const MALFORMED: Self = Self::new(4400, "Not a graphql-transport-ws message");
    pub const LONG_ID: Self = Self::new(4400, "TOO_COMPLEX: An id has at most 256 bytes");
    pub const NOT_INITIALISED: Self = Self::new(4401, "Send connection_init first");
    pub const SESSION_ENDED: Self = Self::new(4401, "UNAUTHENTICATED");
    pub const INVALID_TOKEN: Self = Self::new(4403, "UNAUTHENTICATED");
    pub const WRONG_SUBPROTOCOL: Self = Self::new(4406, "Use the subprotocol graphql-transport-ws");
    pub const INIT_TIMEOUT: Self = Self::new(4408, "No connection_init within 10 s");
    pub const DUPLICATE_ID: Self = Self::new(4409, "An operation with that id is running");
    pub const SECOND_INIT: Self = Self::new(4429, "Too many initialisation requests");

    const TOO_BIG: u16 = 1009;
    const TRY_LATER: u16 = 1013;

    const fn new(code: u16, reason: &'static str) -> Self {
        Self(code, Cow::Borrowed(reason))
    }

    pub const fn is_past_limit(&self) -> bool {
        matches!(self.0, Self::TOO_BIG | Self::TRY_LATER)
    }
}

/// For a message past a limit. It was not parsed, so there is no operation to answer.
impl From<Error> for Close {
    fn from(error: Error) -> Self {
        let (number, code) = match error {
            Error::RateLimited { .. } => (Self::TRY_LATER, "RATE_LIMITED"),
            _ => (Self::TOO_BIG, "TOO_COMPLEX"),
        };
        metrics::refused(code);
        Self(number, format!("{code}: {error}").into())
    }
}
