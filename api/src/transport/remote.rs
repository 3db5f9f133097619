//! The client's address and scheme, from the connection or from a trusted proxy's headers.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

use crate::platform::config::Config;
use crate::platform::quotas::subscriber;

/// Every request has one among its extensions.
#[derive(Clone, Copy)]
pub struct Remote {
    /// What quotas count by.
    pub address: IpAddr,
    pub is_https: bool,
    pub is_through_proxy: bool,
}

impl Remote {
    pub fn of(peer: IpAddr, headers: &HeaderMap, config: &Config) -> Self {
        // Each proxy appends the peer that it saw. Earlier entries may be forged by the client.
        let (mut address, mut hops) = (peer, newest_first(headers, "x-forwarded-for"));
        while config.is_proxy(address)
            && let Some(hop) = hops.next().and_then(read_address)
        {
            address = hop;
        }
        let is_through_proxy = config.is_proxy(peer);
        let public_scheme = config.public_url.as_ref().and_then(|url| url.scheme_str());
        let is_https = public_scheme.map_or_else(
            || {
                is_through_proxy
                    && newest_first(headers, "x-forwarded-proto").next() == Some(b"https")
            },
            |scheme| scheme == "https",
        );
        Self { address: subscriber(address), is_https, is_through_proxy }
    }
}

fn newest_first<'a>(headers: &'a HeaderMap, name: &'static str) -> impl Iterator<Item = &'a [u8]> {
    let lines = headers.get_all(name).into_iter().rev();
    lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map(<[u8]>::trim_ascii)
}

/// Some proxies add the port.
fn read_address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?;
    text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}
