//! HTTP by hand, for a client that is slow to send or does not read.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use super::{PATIENCE, Site};

/// With a small window, so that what it does not read stays with the server.
pub async fn connect(site: &Site) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4_096).unwrap();
    socket.connect(site.visitor().url["http://".len()..].parse().unwrap()).await.unwrap()
}

/// A connection that has sent a request's headers, and no body.
pub async fn begin(site: &Site, head: &str) -> TcpStream {
    let mut stream = connect(site).await;
    stream.write_all(format!("{head}\r\nHost: test\r\n\r\n").as_bytes()).await.unwrap();
    stream
}

/// With `Expect`, the server says when it has made room for the body.
pub async fn announce(site: &Site, address: &str, bytes: usize) -> TcpStream {
    let head = format!(
        "POST /graphql HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: {bytes}\r\n\
         Expect: 100-continue\r\nX-Forwarded-For: {address}"
    );
    begin(site, &head).await
}

/// What the server sends, up to and including `end`.
pub async fn read_until(stream: &mut TcpStream, end: &str) -> String {
    let mut heard = Vec::new();
    while !heard.ends_with(end.as_bytes()) {
        let byte = tokio::time::timeout(PATIENCE, stream.read_u8()).await.ok().and_then(Result::ok);
        heard.push(byte.unwrap_or_else(|| panic!("no {end} in {}", heard.escape_ascii())));
    }
    String::from_utf8_lossy(&heard).into()
}
