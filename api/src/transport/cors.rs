//! Lets the pages of other sites call the API.

use std::time::Duration;

use axum::Router;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, Method};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::Node;
use super::middleware::REQUEST_ID;

/// Credentials are never allowed: such a page sends a token, and cookies do not count for it.
pub fn allow(routes: Router<Node>, origins: &[HeaderValue]) -> Router<Node> {
    let allowed = match origins {
        [] => return routes,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE])
        .expose_headers([REQUEST_ID, RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    routes.route_layer(cors)
}
