//! Logs a warning, once each, for the mistakes in a proxy's setup that requests reveal.

use std::sync::Once;

use axum::http::header::{SEC_WEBSOCKET_KEY, UPGRADE};
use axum::http::{HeaderMap, StatusCode, Version};

use super::formats::Rejection;
use super::remote::Remote;

/// Only a proxy sends one of these, and nginx speaks HTTP/1.0 unless it is told otherwise.
pub fn check_forwarding(headers: &HeaderMap, version: Version, remote: Remote) {
    static NO_ADDRESS: Once = Once::new();
    static NOT_TRUSTED: Once = Once::new();

    let has_address = headers.contains_key("x-forwarded-for");
    let is_proxied = || {
        let signs = ["x-forwarded-proto", "x-forwarded-host", "x-real-ip", "forwarded", "via"];
        version == Version::HTTP_10 || signs.iter().any(|&name| headers.contains_key(name))
    };
    if remote.is_through_proxy && !has_address && is_proxied() {
        NO_ADDRESS.call_once(|| tracing::warn!("the proxy sends no X-Forwarded-For header, so all its visitors share the limits of one address"));
    } else if !remote.is_through_proxy && has_address {
        NOT_TRUSTED.call_once(|| tracing::warn!("X-Forwarded-For from {} is ignored. If that is your proxy, name it in --trusted-proxies", remote.address));
    }
}

/// For a socket's handshake that has lost its `Upgrade` on the way.
pub fn lost_upgrade(headers: &HeaderMap) -> Option<Rejection> {
    const ADVICE: &str = "A WebSocket handshake came without its Upgrade header. The proxy must pass on the Upgrade and Connection headers, over HTTP/1.1.";
    static LOGGED: Once = Once::new();

    (headers.contains_key(SEC_WEBSOCKET_KEY) && !headers.contains_key(UPGRADE)).then(|| {
        LOGGED.call_once(|| tracing::warn!("{ADVICE}"));
        Rejection::http(StatusCode::BAD_REQUEST, ADVICE)
    })
}

pub fn log_misdirected() {
    static LOGGED: Once = Once::new();

    LOGGED.call_once(|| {
        tracing::warn!(
            "a page's Origin header is not --public-url, so its visitor cannot stay signed in"
        )
    });
}
