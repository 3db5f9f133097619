//! GraphQL over HTTP.

use std::sync::Arc;

use async_graphql::ServerError;
use async_graphql::parser::types::OperationType;
use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde::Deserialize;

use super::cookies::{Jar, is_page_secure};
use super::credentials::Credential;
use super::formats::{Format, Rejection};
use super::protocol::Parameters;
use super::remote::Remote;
use super::upgrade::Upgrade;
use super::{Node, body, event_stream, origin, proxy_faults, socket, unread};
use crate::error::Error;
use crate::graphql::{Caller, CookieChange, server_error};
use crate::intake::Lease;
use crate::limits::BODY_BYTES;
use crate::metrics::Transport;
use crate::monitoring::RequestId;

struct Exchange {
    node: Node,
    remote: Remote,
    headers: HeaderMap,
    cookie: Option<CookieChange>,
}

/// A request's parameters, and the memory that is set aside for running it.
type Admitted = (Parameters, Option<Lease>);

pub async fn get(
    State(node): State<Node>,
    Extension(remote): Extension<Remote>,
    mut request: Request,
) -> Response {
    let upgrade = Upgrade::asked_by(&mut request);
    let Parts { uri, headers, .. } = request.into_parts().0;
    let Some((upgrade, agreement)) = upgrade else {
        let exchange = Exchange { node, remote, headers, cookie: None };
        let admitted = proxy_faults::lost_upgrade(&exchange.headers)
            .map_or_else(|| exchange.read_url(&uri), Err);
        return exchange.answer(admitted, false).await;
    };
    match node.app.intake.connect(remote.address, Transport::WebSocket) {
        Ok(pass) => {
            socket::accept(node, pass, &headers, upgrade);
            agreement
        }
        Err(error) => Format::Json.rejection(error.into()),
    }
}

pub async fn post(
    State(node): State<Node>,
    Extension(remote): Extension<Remote>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let exchange = Exchange { node, remote, headers, cookie: None };
    let admitted = exchange.read_body(body).await;
    exchange.answer(admitted, true).await
}

/// Where JSON went wrong. The library's own words would quote the value, which may be a password.
fn describe(error: &serde_json::Error) -> String {
    let words = error.to_string();
    match words.rsplit_once(", expected ").filter(|_| error.is_data()) {
        Some((_, expected)) => format!("expected {expected}"),
        None => words,
    }
}

impl Exchange {
    fn read_url(&self, uri: &Uri) -> Result<Admitted, Rejection> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct InUrl {
            query: String,
            operation_name: Option<String>,
            variables: Option<String>,
        }
        let malformed = |cause: String| {
            let message = format!("{cause}. /playground is a good place to start.");
            Rejection::http(StatusCode::BAD_REQUEST, message)
        };
        let Query(url) =
            Query::<InUrl>::try_from_uri(uri).map_err(|error| malformed(error.body_text()))?;
        let variables = url.variables.filter(|text| !text.is_empty());
        let whole = [&url.query, variables.as_deref().unwrap_or_default()].concat();
        let lease = self.node.app.intake.admit(self.remote.address, whole.as_bytes())?;
        let variables = variables.map(|text| serde_json::from_str(&text)).transpose();
        let variables = variables.map_err(|error| {
            malformed(format!("The variables are not a JSON object: {}", describe(&error)))
        })?;
        Ok((Parameters::new(url.query, url.operation_name, variables.flatten()), lease))
    }

    async fn read_body(&self, body: Body) -> Result<Admitted, Rejection> {
        // Another site's form can send any other type without the browser asking us first.
        let media_type = self.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let media_type = media_type.and_then(|value| value.parse::<mime::Mime>().ok());
        if media_type.is_none_or(|it| it.essence_str() != "application/json") {
            let advice = "Send the request as application/json.";
            return Err(Rejection::http(StatusCode::UNSUPPORTED_MEDIA_TYPE, advice));
        }
        let (app, address) = (&self.node.app, self.remote.address);
        let bytes = body::read(app, address, &self.headers, body, BODY_BYTES).await?;
        let malformed = |cause: &str| {
            let message = format!("The body is not a GraphQL request: {cause}.");
            Rejection::http(StatusCode::BAD_REQUEST, message)
        };
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(malformed("it must be one JSON object"));
        }
        let lease = app.intake.admit(address, &bytes)?;
        Ok((serde_json::from_slice(&bytes).map_err(|error| malformed(&describe(&error)))?, lease))
    }

    async fn answer(mut self, admitted: Result<Admitted, Rejection>, is_post: bool) -> Response {
        let format = Format::accepted(&self.headers);
        let response = async { self.execute(admitted?, is_post, format).await }.await;
        let response = response.unwrap_or_else(|rejection| format.rejection(rejection));
        let cookies = self.cookie.map(|change| {
            let (app, headers) = (&self.node.app, &self.headers);
            let (jar, is_secure) =
                (Jar::of(headers, app), self.remote.is_https || is_page_secure(headers, app));
            match change {
                CookieChange::Set(player, token) => jar.sign_in(app, player, &token, is_secure),
                CookieChange::Clear => jar.sign_out(is_secure),
            }
        });
        let cookies = cookies.into_iter().flatten().map(|cookie| (SET_COOKIE, cookie));
        ([(CACHE_CONTROL, "no-store")], AppendHeaders(cookies), response).into_response()
    }

    async fn execute(
        &mut self,
        (parameters, lease): Admitted,
        is_post: bool,
        format: Format,
    ) -> Result<Response, Rejection> {
        let operation =
            self.node.api.prepare(parameters).map_err(|error| Rejection::invalid(vec![*error]))?;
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
        let is_mutation = operation.kind == OperationType::Mutation;
        let caller = self.identify(!is_mutation).await?;
        if operation.kind == OperationType::Subscription {
            let pass = self.node.app.intake.connect(self.remote.address, Transport::EventStream)?;
            return Ok(event_stream::follow(self.node.clone(), operation, caller, (pass, lease)));
        }
        let (api, executor) = (self.node.api.clone(), caller.clone());
        // A task of its own, so that a client who hangs up cannot stop a mutation half-way.
        let work = async move { (api.execute(operation, executor).await, lease).0 };
        let result = tokio::spawn(RequestId::current().scope(work)).await;
        let result = result.map_err(|error| {
            Rejection::Http(StatusCode::INTERNAL_SERVER_ERROR, server_error(error.into()).into())
        })?;
        self.cookie = caller.take_cookie_change().or(self.cookie.take());
        let (intake, reader) = (&self.node.app.intake, self.remote.address);
        let response = unread::count(intake, reader, format.result(result)).await;
        response.map_err(|error| error.in_answer(is_mutation).into())
    }

    async fn identify(&mut self, only_reads: bool) -> Result<Arc<Caller>, Rejection> {
        let app = &self.node.app;
        let credential = Credential::of(&self.headers, app, only_reads);
        let is_cookie = matches!(credential, Credential::Cookie(_) | Credential::OtherCookies(_));
        let found = credential.session_and_token(app).await.map_err(|error| {
            let status = match error {
                Error::NotAtPublicUrl => {
                    proxy_faults::log_misdirected();
                    StatusCode::FORBIDDEN
                }
                _ if error.is_bad_credential() => StatusCode::UNAUTHORIZED,
                _ => StatusCode::SERVICE_UNAVAILABLE,
            };
            // A script cannot remove an HttpOnly cookie, and this one would fail every request.
            if is_cookie && error.is_bad_credential() {
                self.cookie = Some(CookieChange::Clear);
            }
            Rejection::Graphql(status, vec![server_error(error)])
        })?;
        // So that a browser, and with it a guest, outlasts its cookie and the retirement of an old
        // key. Without an origin, a proxy may have hidden which name the cookie should have.
        let knows_name = matches!(credential, Credential::Cookie(_))
            || origin::of(&self.headers).is_some()
            || app.config.public_url.is_some();
        if let Some((session, token)) = found.filter(|_| is_cookie && knows_name) {
            let moved = || matches!(credential, Credential::OtherCookies(_)).then(|| token.into());
            self.cookie = app
                .renewed_token(token)
                .or_else(moved)
                .map(|token| CookieChange::Set(session.player, token));
        }
        let caller = Caller::new(self.remote.address, found.map(|(session, _)| session));
        if !only_reads && self.headers.contains_key(COOKIE) {
            _ = caller
                .device_marks
                .set(Jar::of(&self.headers, app).marks().map(Into::into).collect());
        }
        Ok(caller)
    }
}
