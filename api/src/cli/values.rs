//! Readers for the values of flags. Each error says what to give instead.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderValue, Uri};
use ipnet::IpNet;

use crate::transport::origin::host_and_port;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8080";

pub fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(text).ok();
    addresses.and_then(|mut all| all.next()).ok_or("give a host and a port, such as 0.0.0.0:8080")
}

pub fn origin(text: &str) -> Result<Uri, &'static str> {
    let is_origin =
        |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.path() == "/";
    let url = text.parse().ok().filter(is_origin);
    url.ok_or("give a scheme and a host with no path, such as https://games.example.org")
}

/// An origin as a browser spells it in its `Origin` header, or `*`.
pub fn allowed_origin(text: &str) -> Result<HeaderValue, &'static str> {
    if text == "*" {
        return Ok(HeaderValue::from_static("*"));
    }
    let url = origin(text.trim())?;
    let spelling = format!(
        "{}://{}",
        url.scheme_str().unwrap_or_default(),
        host_and_port(&url).unwrap_or_default()
    );
    spelling.to_lowercase().try_into().map_err(|_| "give a host in ASCII")
}

/// `None` for the word `none`.
pub type Proxy = Option<IpNet>;

pub fn proxy(text: &str) -> Result<Proxy, &'static str> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network
        .map(Some)
        .map_err(|_| "give an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8, or none")
}
