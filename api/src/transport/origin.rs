//! Whether a request comes from one of this site's own pages.

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};

use crate::platform::config::Config;

/// As a browser spells them: in lower case, and without the scheme's usual port.
pub fn host_and_port(url: &Uri) -> Option<String> {
    let usual = if url.scheme_str() == Some("https") { 443 } else { 80 };
    let port = url.port_u16().filter(|&port| port != usual).map(|port| format!(":{port}"));
    Some(url.host()?.to_lowercase() + &port.unwrap_or_default())
}

/// `None` without the header, and for the `null` that a sandboxed page sends.
pub fn of(headers: &HeaderMap) -> Option<Uri> {
    Uri::try_from(headers.get(ORIGIN)?.as_bytes()).ok().filter(|url| url.scheme().is_some())
}

pub fn is_own(headers: &HeaderMap, config: &Config) -> bool {
    match &config.public_url {
        Some(public) => of(headers).is_some_and(|origin| {
            origin.scheme() == public.scheme() && host_and_port(&origin) == host_and_port(public)
        }),
        None => is_same(headers),
    }
}

/// Whether the page was served from the address that it is calling. No script can set these headers
/// on a request to another site that carries cookies.
pub fn is_same(headers: &HeaderMap) -> bool {
    let Some(origin) = of(headers) else { return false };
    let is_host = |host: &str| {
        let url = format!("{}://{host}", origin.scheme_str().unwrap_or_default()).parse();
        url.is_ok_and(|url| host_and_port(&url) == host_and_port(&origin))
    };
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    text("sec-fetch-site") == Some("same-origin")
        || [HOST.as_str(), "x-forwarded-host"].into_iter().filter_map(text).any(is_host)
}
