//! A `graphql-transport-ws` client.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::{Client, PATIENCE, Value, json};

pub struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// What the server said on closing it.
    pub reason: String,
}

impl Socket {
    /// Upgraded, with nothing said yet.
    pub async fn connect(url: &str, headers: &[(&'static str, &str)]) -> Self {
        let mut request =
            format!("{}/graphql", url.replace("http", "ws")).into_client_request().unwrap();
        for (name, value) in
            [("sec-websocket-protocol", "graphql-transport-ws")].iter().chain(headers)
        {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let connected = tokio_tungstenite::connect_async_with_config(request, None, true).await;
        Self { stream: connected.unwrap().0, reason: String::new() }
    }

    pub async fn open(client: &Client) -> Self {
        let mut socket = Self::connect(&client.url, &[]).await;
        assert_eq!(
            socket.greet(client.token.as_deref()).await,
            json!({ "type": "connection_ack" })
        );
        socket
    }

    pub async fn greet(&mut self, token: Option<&str>) -> Value {
        let payload = token.map(|token| json!({ "Authorization": format!("Bearer {token}") }));
        self.send(json!({ "type": "connection_init", "payload": payload })).await;
        self.receive().await
    }

    pub async fn send(&mut self, message: Value) {
        // The server may close first, and `receive` then says why.
        _ = self.stream.send(Message::text(message.to_string())).await;
    }

    pub async fn start(&mut self, id: &str, query: &str, variables: Value) {
        self.send(json!({ "type": "subscribe", "id": id, "payload": { "query": query, "variables": variables } })).await;
    }

    /// The next message, or `{"closed": CODE}`.
    pub async fn receive(&mut self) -> Value {
        // One deadline for the whole wait, or the server's pings would put it off for ever.
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            match tokio::time::timeout_at(deadline, self.stream.next())
                .await
                .expect("no message came")
            {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Close(Some(frame)))) => {
                    self.reason = frame.reason.to_string();
                    return json!({ "closed": u16::from(frame.code) });
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return json!({ "closed": 1006 }),
            }
        }
    }

    /// The one root field of the next result.
    pub async fn next(&mut self) -> Value {
        loop {
            let message = self.receive().await;
            if message["type"] != "complete" {
                assert!(
                    message["type"] == "next" && message["payload"].get("errors").is_none(),
                    "{message}"
                );
                return message["payload"]["data"]
                    .as_object()
                    .unwrap()
                    .values()
                    .next()
                    .unwrap()
                    .clone();
            }
        }
    }

    /// The next result that passes the check.
    pub async fn until(&mut self, check: impl Fn(&Value) -> bool) -> Value {
        loop {
            let value = self.next().await;
            if check(&value) {
                return value;
            }
        }
    }

    pub async fn take(&mut self, count: usize) -> Value {
        let mut values = Vec::new();
        while values.len() < count {
            values.push(self.next().await);
        }
        values.into()
    }

    /// The code of the error that must come next.
    pub async fn error(&mut self) -> Value {
        let mut message = self.receive().await;
        assert_eq!(message["type"], "error", "{message}");
        message["payload"][0]["extensions"]["code"].take()
    }
}
