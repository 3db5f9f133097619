//! Encodes results and rejections in the media type that the client accepts.

use std::time::Duration;

use super::event_stream;
use crate::graphql::{is_request_error, server_error};
use crate::platform::error::Error;
use async_graphql::ServerError;
use async_graphql_axum::GraphQLResponse;
use axum::Json;
use axum::http::header::{ACCEPT, ALLOW, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

const GRAPHQL_RESPONSE: &str = "application/graphql-response+json; charset=utf-8";
const JSON: &str = "application/json; charset=utf-8";

/// A request that was not executed.
pub enum Rejection {
    /// It is not a GraphQL request that this endpoint takes.
    Http(StatusCode, Box<ServerError>),
    /// It is past a limit, so it was not read. `retry_after` is in seconds.
    OverLimit { status: StatusCode, retry_after: Option<u64>, error: Box<ServerError> },
    /// It has GraphQL errors. A client that accepts only `application/json` expects status 200.
    Graphql(StatusCode, Vec<ServerError>),
}

impl Rejection {
    pub const fn invalid(errors: Vec<ServerError>) -> Self {
        Self::Graphql(StatusCode::BAD_REQUEST, errors)
    }

    pub fn http(status: StatusCode, message: impl Into<String>) -> Self {
        Self::Http(status, ServerError::new(message, None).into())
    }

    pub fn too_complex(status: StatusCode, message: String) -> Self {
        Self::Http(status, server_error(Error::TooComplex(message)).into())
    }

    pub fn timed_out(part: &str, time: Duration) -> Self {
        let message = format!("The {part} took more than {time:?} to arrive.");
        Self::too_complex(StatusCode::REQUEST_TIMEOUT, message)
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        let (status, retry_after) = match &error {
            Error::RateLimited { retry_after, .. } => {
                (StatusCode::TOO_MANY_REQUESTS, Some(retry_after.as_secs() + 1))
            }
            Error::Unavailable(_) => (StatusCode::SERVICE_UNAVAILABLE, None),
            _ => (StatusCode::PAYLOAD_TOO_LARGE, None),
        };
        Self::OverLimit { status, retry_after, error: server_error(error).into() }
    }
}

/// The media type of the response, chosen by `Accept`.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    /// JSON, with a status that tells whether the request was run.
    GraphqlResponse,
    EventStream,
}

impl Format {
    pub fn accepted(headers: &HeaderMap) -> Self {
        let accepts =
            headers.get(ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
        if accepts.contains("application/graphql-response+json") {
            Self::GraphqlResponse
        } else if accepts.contains("text/event-stream") {
            Self::EventStream
        } else {
            Self::Json
        }
    }

    fn json(self, status: StatusCode, body: impl IntoResponse) -> Response {
        let media_type = if self == Self::GraphqlResponse { GRAPHQL_RESPONSE } else { JSON };
        (status, [(CONTENT_TYPE, media_type)], body).into_response()
    }

    pub fn result(self, result: async_graphql::Response) -> Response {
        match self {
            _ if is_request_error(&result) => self.rejection(Rejection::invalid(result.errors)),
            Self::EventStream => event_stream::once(&result),
            _ => self.json(StatusCode::OK, GraphQLResponse::from(result)),
        }
    }

    pub fn rejection(self, rejection: Rejection) -> Response {
        let (status, errors) = match (rejection, self) {
            (Rejection::Http(status, error), _) => (status, vec![*error]),
            (Rejection::OverLimit { status, retry_after, error }, _) => {
                let retry_after = retry_after.map(|seconds| [(RETRY_AFTER, seconds)]);
                let response = self.rejection(Rejection::Http(status, error));
                return (retry_after, response).into_response();
            }
            (Rejection::Graphql(status, errors), Self::GraphqlResponse) => (status, errors),
            (Rejection::Graphql(_, errors), Self::Json) => (StatusCode::OK, errors),
            (Rejection::Graphql(_, errors), Self::EventStream) => {
                return event_stream::once(&async_graphql::Response::from_errors(errors));
            }
        };
        let allow = (status == StatusCode::METHOD_NOT_ALLOWED).then_some([(ALLOW, "POST")]);
        (allow, self.json(status, Json(serde_json::json!({ "errors": errors })))).into_response()
    }
}
