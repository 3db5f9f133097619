//! GraphQL over HTTP.

use std::sync::Arc;

use async_graphql::ServerError;
use async_graphql::parser::types::OperationType;
use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::credentials::{Credential, set_cookie};
use super::formats::{Format, Rejection};
use super::protocol::Parameters;
use super::remote::Remote;
use super::upgrade::Upgrade;
use super::{Node, body, event_stream, socket, unread};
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
        let admitted = exchange.read_url(&uri);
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
        let cookie = self.cookie.and_then(|change| {
            set_cookie(change, &self.headers, self.remote, &self.node.app.config)
        });
        let headers = [(CACHE_CONTROL, "no-store")];
        (headers, cookie.map(|cookie| [(SET_COOKIE, cookie)]), response).into_response()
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
        let credential = Credential::of(&self.headers, &app.config, only_reads);
        let session = credential.session(app).await.map_err(|error| {
            let is_invalid = error.is_bad_credential();
            // A script cannot remove an HttpOnly cookie, and this one would fail every request.
            if is_invalid && matches!(credential, Credential::Cookie(_)) {
                self.cookie = Some(CookieChange::Clear);
            }
            let status =
                if is_invalid { StatusCode::UNAUTHORIZED } else { StatusCode::SERVICE_UNAVAILABLE };
            Rejection::Graphql(status, vec![server_error(error)])
        })?;
        // So that a browser, and with it a guest, outlasts the retirement of an old signing key.
        if let Credential::Cookie(token) = &credential {
            self.cookie = app.renewed_token(token).map(CookieChange::Set);
        }
        Ok(Caller::new(self.remote.address, session))
    }
}
