//! The middleware on every route. It gives a request its id and client address, adds the security
//! headers to the response, and records both in the metrics and the log.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{
    CONTENT_SECURITY_POLICY, REFERRER_POLICY, STRICT_TRANSPORT_SECURITY, X_CONTENT_TYPE_OPTIONS,
    X_FRAME_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use super::formats::{Format, Rejection};
use super::proxy_warnings;
use super::remote::Remote;
use crate::app::App;
use crate::platform::limits::HEADER_BYTES;
use crate::platform::metrics;
use crate::platform::monitoring::RequestId;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The web app's pages come with headers of their own, in place of these.
static SECURITY: [(HeaderName, &str); 4] = [
    (CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (X_FRAME_OPTIONS, "DENY"),
    (REFERRER_POLICY, "same-origin"),
];

pub async fn wrap(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let remote = Remote::of(peer.ip(), request.headers(), &app.platform.config);
    proxy_warnings::check_forwarding(request.headers(), request.version(), remote);
    let given = request.headers().get(REQUEST_ID).filter(|_| remote.is_through_proxy);
    let id = given.and_then(RequestId::adopt).unwrap_or_else(RequestId::fresh);
    let (method, uri) = (request.method().clone(), request.uri().clone());
    request.extensions_mut().insert(remote);

    let mut response = if header_bytes(&request) > HEADER_BYTES {
        let message = format!("The address and headers have more than {HEADER_BYTES} bytes.");
        let status = StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE;
        Format::Json.rejection(Rejection::too_complex(status, message))
    } else {
        id.clone().scope(next.run(request)).await
    };

    let (status, took) = (response.status(), began.elapsed());
    metrics::responded(status, took);
    // The query is left out, as it may hold a whole GraphQL request.
    tracing::debug!(
        request_id = id.as_str(),
        method = method.as_str(),
        path = uri.path(),
        status = status.as_u16(),
        micros = took.as_micros() as u64,
        "request"
    );
    secure(response.headers_mut(), remote);
    response.headers_mut().insert(REQUEST_ID, id.into());
    response
}

fn header_bytes(request: &Request) -> usize {
    let target = request.uri().path_and_query().map_or(0, |target| target.as_str().len());
    let fields = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len());
    target + fields.sum::<usize>()
}

fn secure(headers: &mut HeaderMap, remote: Remote) {
    if !headers.contains_key(CONTENT_SECURITY_POLICY) {
        headers.extend(
            SECURITY.iter().map(|(name, value)| (name.clone(), HeaderValue::from_static(value))),
        );
    }
    if remote.is_https {
        headers.insert(STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
}
