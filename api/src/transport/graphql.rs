//! GraphQL over HTTP: async-graphql-axum's request and response, behind the checks that it lacks.
//!
//! Its ready-made `GraphQL` service is not used. That runs mutations from GET and `text/plain`,
//! reads a body of any size, and answers every GraphQL error with status 200 and `"data": null`.

use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{ParseRequestError, ServerError};
use async_graphql_axum::GraphQLRequest;
use async_graphql_axum::rejection::GraphQLRejection;
use axum::Extension;
use axum::body::Body;
use axum::extract::{FromRequest, Query, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, COOKIE, SET_COOKIE, USER_AGENT};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde::Deserialize;

use super::cookies::{Jar, is_page_secure};
use super::credentials::Credential;
use super::formats::{Format, Rejection};
use super::remote::Remote;
use super::socket::Upgrade;
use super::{Node, body, event_stream, origin, proxy_warnings, socket, unread};
use crate::graphql::{Caller, CookieChange, server_error};
use crate::platform::error::Error;
use crate::platform::limits::BODY_BYTES;
use crate::platform::metrics::Transport;
use crate::platform::monitoring::RequestId;
use crate::platform::resources::Lease;

struct Exchange {
    node: Node,
    remote: Remote,
    headers: HeaderMap,
    cookie: Option<CookieChange>,
}

/// A parsed request, and the memory that is reserved for running it.
type Admitted = (async_graphql::Request, Option<Lease>);

pub async fn get(
    State(node): State<Node>,
    Extension(remote): Extension<Remote>,
    mut request: Request,
) -> Response {
    let upgrade = Upgrade::from_request(&mut request);
    let Parts { uri, headers, .. } = request.into_parts().0;
    let Some((upgrade, response)) = upgrade else {
        let exchange = Exchange { node, remote, headers, cookie: None };
        let admitted = proxy_warnings::lost_upgrade(&exchange.headers)
            .map_or_else(|| exchange.read_url(&uri), Err);
        return exchange.answer(admitted, false).await;
    };
    match node.app.platform.resources.connect(remote.address, Transport::WebSocket) {
        Ok(pass) => {
            socket::accept(node, pass, &headers, upgrade);
            response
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

/// serde's own message for a wrong type would quote the value, which may be a password.
fn describe(error: &serde_json::Error, expected: &str) -> String {
    if error.is_data() { format!("expected {expected}") } else { error.to_string() }
}

impl Exchange {
    /// The library's extractor reads `operation_name` from a URL, and ignores `operationName`.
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
        let lease =
            self.node.app.platform.resources.admit(self.remote.address, whole.as_bytes())?;
        let variables = variables.map(|text| serde_json::from_str(&text)).transpose();
        let variables = variables.map_err(|error| {
            malformed(format!("The variables are not a JSON object: {}", describe(&error, "a map")))
        })?;
        let mut request = async_graphql::Request::new(url.query);
        (request.operation_name, request.variables) =
            (url.operation_name, variables.unwrap_or_default());
        Ok((request, lease))
    }

    async fn read_body(&self, body: Body) -> Result<Admitted, Rejection> {
        // Against CSRF: another site's form can post other types without a CORS preflight.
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
        let lease = app.platform.resources.admit(address, &bytes)?;
        let mut checked = Request::new(Body::from(bytes));
        *checked.method_mut() = Method::POST;
        match <GraphQLRequest>::from_request(checked, &()).await.map(GraphQLRequest::into_inner) {
            Ok(request) if request.query.is_empty() => Err(malformed("it has no `query`")),
            Ok(request) => Ok((request, lease)),
            Err(GraphQLRejection(ParseRequestError::InvalidRequest(ref error)))
                if let Some(error) = error.downcast_ref() =>
            {
                let expected = "strings in `query` and `operationName`, and objects in `variables` and `extensions`";
                Err(malformed(&describe(error, expected)))
            }
            Err(GraphQLRejection(error)) => Err(malformed(&error.to_string())),
        }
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
        (request, lease): Admitted,
        is_post: bool,
        format: Format,
    ) -> Result<Response, Rejection> {
        let operation = self
            .node
            .executor
            .prepare(request)
            .map_err(|error| Rejection::invalid(vec![*error]))?;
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
        let caller = self.authenticate(!is_mutation).await?;
        if operation.kind == OperationType::Subscription {
            let pass = self
                .node
                .app
                .platform
                .resources
                .connect(self.remote.address, Transport::EventStream)?;
            return Ok(event_stream::follow(self.node.clone(), operation, caller, (pass, lease)));
        }
        let (executor, task_caller) = (self.node.executor.clone(), caller.clone());
        // A task of its own, so that a client who hangs up cannot stop a mutation half-way.
        let work = async move { (executor.execute(operation, task_caller).await, lease).0 };
        let result = tokio::spawn(RequestId::current().scope(work)).await;
        let result = result.map_err(|error| {
            Rejection::Http(StatusCode::INTERNAL_SERVER_ERROR, server_error(error.into()).into())
        })?;
        self.cookie = caller.take_cookie_change().or(self.cookie.take());
        let (resources, reader) = (&self.node.app.platform.resources, self.remote.address);
        let response = unread::count(resources, reader, format.result(result)).await;
        response.map_err(|error| error.in_answer(is_mutation).into())
    }

    async fn authenticate(&mut self, only_reads: bool) -> Result<Arc<Caller>, Rejection> {
        let app = &self.node.app;
        let credential = Credential::of(&self.headers, app, only_reads);
        let is_cookie = matches!(credential, Credential::Cookie(_) | Credential::OtherCookies(_));
        let found = credential.session_and_token(app).await.map_err(|error| {
            let status = match error {
                Error::NotAtPublicUrl => {
                    proxy_warnings::log_misdirected();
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
        // Renew the cookie, or a guest would be lost when it expires or its signing key is retired.
        // Its name depends on the page's address, which a proxy can hide if there is no `Origin`.
        let knows_name = matches!(credential, Credential::Cookie(_))
            || origin::of(&self.headers).is_some()
            || app.platform.config.public_url.is_some();
        if let Some((session, token)) = found.filter(|_| is_cookie && knows_name) {
            let moved = || matches!(credential, Credential::OtherCookies(_)).then(|| token.into());
            self.cookie = app
                .accounts
                .renewed_token(token)
                .or_else(moved)
                .map(|token| CookieChange::Set(session.player, token));
        }
        let caller = Caller::new(self.remote.address, found.map(|(session, _)| session));
        if let Some(agent) =
            self.headers.get(USER_AGENT).and_then(|it| it.to_str().ok()).filter(|_| !only_reads)
        {
            _ = caller.user_agent.set(agent.into());
        }
        if !only_reads && self.headers.contains_key(COOKIE) {
            _ = caller
                .device_marks
                .set(Jar::of(&self.headers, app).marks().map(Into::into).collect());
        }
        Ok(caller)
    }
}
