//! GraphQL over HTTP.

use std::net::SocketAddr;
use std::sync::Arc;

use async_graphql::ServerError;
use async_graphql::parser::types::OperationType;
use axum::body::Body;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, Query, State, WebSocketUpgrade};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, SET_COOKIE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::credentials::{Credential, set_cookie};
use super::formats::{Format, Rejection};
use super::protocol::Parameters;
use super::{Node, event_stream, socket};
use crate::error::Error;
use crate::graphql::{Caller, CookieChange, Operation, server_error};
use crate::limits::BODY_BYTES;
use crate::quotas::subscriber;

struct Exchange {
    node: Node,
    peer: SocketAddr,
    headers: HeaderMap,
    cookie: Option<CookieChange>,
}

pub async fn get(
    State(node): State<Node>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    match upgrade {
        Ok(upgrade) => socket::accept(node, peer, &headers, upgrade),
        Err(_) => {
            Exchange { node, peer, headers, cookie: None }.answer(from_url(&uri), false).await
        }
    }
}

pub async fn post(
    State(node): State<Node>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let parameters = from_body(&headers, body).await;
    Exchange { node, peer, headers, cookie: None }.answer(parameters, true).await
}

fn from_url(uri: &Uri) -> Result<Parameters, Rejection> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct InUrl {
        query: String,
        operation_name: Option<String>,
        variables: Option<String>,
    }
    let malformed = |cause: String| {
        Rejection::http(
            StatusCode::BAD_REQUEST,
            format!("{cause}. /playground is a good place to start."),
        )
    };
    let Query(url) =
        Query::<InUrl>::try_from_uri(uri).map_err(|error| malformed(error.body_text()))?;
    let variables =
        url.variables.filter(|text| !text.is_empty()).map(|text| serde_json::from_str(&text));
    let variables = variables
        .transpose()
        .map_err(|error| malformed(format!("The variables are not a JSON object: {error}")))?;
    Ok(Parameters::new(url.query, url.operation_name, variables.flatten()))
}

async fn from_body(headers: &HeaderMap, body: Body) -> Result<Parameters, Rejection> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    // Another site's form can send any other type without the browser asking us first.
    let media_type = header(CONTENT_TYPE).and_then(|value| value.parse::<mime::Mime>().ok());
    if media_type.is_none_or(|it| it.essence_str() != "application/json") {
        return Err(Rejection::http(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "Send the request as application/json.",
        ));
    }
    let too_large = || {
        let error =
            server_error(Error::TooComplex(format!("The body has more than {BODY_BYTES} bytes.")));
        Rejection::Http(StatusCode::PAYLOAD_TOO_LARGE, error.into())
    };
    if header(CONTENT_LENGTH).and_then(|value| value.parse::<usize>().ok()) > Some(BODY_BYTES) {
        return Err(too_large());
    }
    let bytes = axum::body::to_bytes(body, BODY_BYTES).await.map_err(|_| too_large())?;
    let malformed = |cause| {
        Rejection::http(
            StatusCode::BAD_REQUEST,
            format!("The body is not a GraphQL request: {cause}."),
        )
    };
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(malformed("it must be one JSON object".into()));
    }
    serde_json::from_slice(&bytes).map_err(|error| malformed(error.to_string()))
}

impl Exchange {
    async fn answer(
        mut self,
        parameters: Result<Parameters, Rejection>,
        is_post: bool,
    ) -> Response {
        let format = Format::accepted(&self.headers);
        let response = async { self.execute(parameters?, is_post, format).await }.await;
        let response = response.unwrap_or_else(|rejection| format.rejection(rejection));
        let cookie =
            self.cookie.and_then(|change| set_cookie(change, &self.headers, &self.node.app.config));
        let headers = [(CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
        (headers, cookie.map(|cookie| [(SET_COOKIE, cookie)]), response).into_response()
    }

    async fn execute(
        &mut self,
        parameters: Parameters,
        is_post: bool,
        format: Format,
    ) -> Result<Response, Rejection> {
        let operation =
            Operation::new(parameters.into()).map_err(|error| Rejection::invalid(vec![*error]))?;
        match operation.kind {
            OperationType::Mutation if !is_post => {
                return Err(Rejection::http(
                    StatusCode::METHOD_NOT_ALLOWED,
                    "A mutation needs POST.",
                ));
            }
            OperationType::Subscription if format != Format::EventStream => {
                let advice = "A subscription needs a WebSocket, or `Accept: text/event-stream`.";
                return Err(Rejection::invalid(vec![ServerError::new(advice, None)]));
            }
            _ => {}
        }
        let caller = self.identify(operation.kind != OperationType::Mutation).await?;
        if operation.kind == OperationType::Subscription {
            return Ok(event_stream::follow(self.node.clone(), operation, caller));
        }
        let (api, executor) = (self.node.api.clone(), caller.clone());
        // A task of its own, so that a client who hangs up cannot stop a mutation half-way.
        let result = tokio::spawn(async move { api.execute(operation, executor).await }).await;
        let result = result.map_err(|error| {
            Rejection::Http(StatusCode::INTERNAL_SERVER_ERROR, server_error(error.into()).into())
        })?;
        self.cookie = caller.take_cookie_change();
        Ok(format.result(result))
    }

    async fn identify(&mut self, only_reads: bool) -> Result<Arc<Caller>, Rejection> {
        let app = &self.node.app;
        let credential = Credential::of(&self.headers, &app.config, only_reads);
        let session = credential.session(app).await.map_err(|error| {
            let is_invalid = matches!(error, Error::InvalidToken);
            // A script cannot remove an HttpOnly cookie, and this one would fail every request.
            if is_invalid && matches!(credential, Credential::Cookie(_)) {
                self.cookie = Some(CookieChange::Clear);
            }
            let status =
                if is_invalid { StatusCode::UNAUTHORIZED } else { StatusCode::SERVICE_UNAVAILABLE };
            Rejection::Graphql(status, vec![server_error(error)])
        })?;
        Ok(Caller::new(subscriber(self.peer.ip()), session))
    }
}
