//! Converts application errors to GraphQL errors, with their `extensions.code`.

use async_graphql::{ErrorExtensionValues, InputType, ServerError, value};
use domain::{Reason, Refusal, reasons};
use futures_util::{Stream, TryStreamExt};

use super::payloads::UserErrorCode;
use crate::graphql::execution::planned::Planned;
use crate::platform::error::Error;
use crate::platform::metrics;
use crate::platform::monitoring::RequestId;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// It has no `Display`: async-graphql would send that text to the client as it is.
#[derive(Clone)]
pub struct Fault(pub Error);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.into())
    }
}

impl From<&'static Reason> for Fault {
    fn from(reason: &'static Reason) -> Self {
        Self(reason.into())
    }
}

impl From<Fault> for async_graphql::Error {
    fn from(Fault(error): Fault) -> Self {
        let mut extensions = ErrorExtensionValues::default();
        let mut message = error.to_string();
        let code: String = match &error {
            Error::Refused(refusal) => {
                extensions.set("reason", refusal.reason.name);
                let arguments = refusal
                    .arguments
                    .iter()
                    .map(|(name, text)| value!({ "name": name, "value": text }));
                extensions.set("arguments", arguments.collect::<Vec<_>>());
                UserErrorCode::from(refusal.reason.code).to_value().to_string()
            }
            Error::SignedOut | Error::InvalidToken => "UNAUTHENTICATED".into(),
            Error::Banned => {
                extensions.set("reason", reasons::BANNED.name);
                "UNAUTHENTICATED".into()
            }
            Error::MissingScope(scope) => {
                extensions.set("missingScope", scope.to_string());
                "FORBIDDEN".into()
            }
            Error::NotAtPublicUrl => {
                extensions.set("reason", "proxy-host");
                "FORBIDDEN".into()
            }
            Error::Forbidden(_) => "FORBIDDEN".into(),
            Error::RateLimited { retry_after, .. } => {
                extensions.set("retryAfterSeconds", retry_after.as_secs() + 1);
                "RATE_LIMITED".into()
            }
            Error::TooComplex(_) => "TOO_COMPLEX".into(),
            Error::Database(_) | Error::Unreadable { .. } | Error::Unavailable(_) => {
                let request_id = RequestId::current();
                tracing::error!(request_id = request_id.as_str(), "{message}");
                extensions.set("requestId", request_id.as_str());
                message = "The server cannot do that right now. Try again, under the same \
                           idempotency key if there was one."
                    .into();
                "UNAVAILABLE".into()
            }
        };
        metrics::refused(&code);
        extensions.set("code", code);
        Self { message, source: None, extensions: Some(extensions) }
    }
}

/// An error of the request as a whole.
pub fn server_error(error: Error) -> ServerError {
    let error = async_graphql::Error::from(Fault(error));
    ServerError { extensions: error.extensions, ..ServerError::new(error.message, None) }
}

/// A nullable field, in the shape that gives `null` when it fails.
pub fn nullable<T: Into<U>, U>(found: Result<Option<T>, Error>) -> Option<Result<U>> {
    Some(found.transpose()?.map(Into::into).map_err(Into::into))
}

pub fn converted<T: Into<U>, U>(
    stream: impl Stream<Item = Result<T, Error>>,
) -> impl Stream<Item = Result<Planned<U>>> {
    stream.map_ok(|it| Planned(it.into())).map_err(Into::into)
}
