//! A WebSocket, and HTTP requests with JSON.

use std::net::Ipv4Addr;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// Each client has an address of its own, as behind a proxy, so that the default limits admit a crowd.
const FORWARDED: &str = "x-forwarded-for";

fn next_client() -> String {
    static CLIENTS: AtomicU32 = AtomicU32::new(Ipv4Addr::new(10, 0, 0, 1).to_bits());
    Ipv4Addr::from_bits(CLIENTS.fetch_add(1, Ordering::Relaxed)).to_string()
}

pub async fn post(address: &str, path: &str, body: Value) -> Result<Value> {
    static CLIENT: LazyLock<reqwest::Client> = LazyLock::new(|| {
        reqwest::Client::builder().no_proxy().build().expect("a plain client can be built")
    });
    // Node.js has room for 511 connections that it has not accepted yet.
    static AT_ONCE: Semaphore = Semaphore::const_new(256);
    let _permit = AT_ONCE.acquire().await?;
    let reply = CLIENT
        .post(format!("http://{address}{path}"))
        .header(FORWARDED, next_client())
        .json(&body)
        .send()
        .await?;
    Ok(reply.error_for_status()?.json().await?)
}

/// The string at a JSON pointer.
pub fn text_at(value: &Value, pointer: &str) -> Result<String> {
    let text = value.pointer(pointer).and_then(Value::as_str);
    Ok(text.with_context(|| format!("{pointer} is not in {value}"))?.into())
}

pub struct Wire(WebSocketStream<TcpStream>);

impl Wire {
    pub async fn open(address: &str, path: &str, protocol: Option<&str>) -> Result<Self> {
        let mut request = format!("ws://{address}{path}").into_client_request()?;
        request.headers_mut().insert(FORWARDED, next_client().parse()?);
        if let Some(protocol) = protocol {
            request.headers_mut().insert("sec-websocket-protocol", protocol.parse()?);
        }
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        // The buffer is cleared before each read, and the default is 128 KiB.
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Ok(Self(client_async_with_config(request, stream, Some(config)).await?.0))
    }

    /// The message leaves with the next [`Self::send`].
    pub async fn queue(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(self.0.feed(message.into()).await?)
    }

    pub async fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(self.0.send(message.into()).await?)
    }

    pub async fn receive(&mut self) -> Result<Bytes> {
        loop {
            match self.0.next().await.context("the server hung up")?? {
                Message::Close(frame) => bail!("the server closed a socket: {frame:?}"),
                Message::Ping(_) | Message::Pong(_) => {}
                message => return Ok(message.into_data()),
            }
        }
    }
}
