//! A `graphql-transport-ws` client for which a broken socket is no error. `None` means broken.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::support::{Client, Value, json};

pub struct Line {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    operations: u64,
}

impl Line {
    pub async fn open(client: &Client) -> Option<Self> {
        let url = format!("{}/graphql", client.url.replace("http", "ws"));
        let mut request = url.into_client_request().unwrap();
        let protocol = "graphql-transport-ws".parse().unwrap();
        request.headers_mut().insert("sec-websocket-protocol", protocol);
        let (socket, _) = connect_async_with_config(request, None, true).await.ok()?;
        let mut line = Self { socket, operations: 0 };
        let bearer = client.token.as_ref().map(|token| format!("Bearer {token}"));
        line.send(json!({ "type": "connection_init", "payload": { "Authorization": bearer } }))
            .await?;
        line.receive().await.map(|_| line)
    }

    pub async fn start(&mut self, query: &str, variables: Value) -> Option<()> {
        self.operations += 1;
        let (id, payload) =
            (self.operations.to_string(), json!({ "query": query, "variables": variables }));
        self.send(json!({ "type": "subscribe", "id": id, "payload": payload })).await
    }

    /// The next result, in the shape of a reply over HTTP.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            let mut message = self.receive().await?;
            match message["type"].as_str() {
                Some("next") => return Some(message["payload"].take()),
                Some("error") => return Some(json!({ "errors": message["payload"] })),
                _ => {}
            }
        }
    }

    async fn send(&mut self, message: Value) -> Option<()> {
        self.socket.send(Message::text(message.to_string())).await.ok()
    }

    async fn receive(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.socket.next().await?.ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }
}
