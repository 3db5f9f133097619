//! What can go wrong with a request.

use std::sync::Arc;
use std::time::Duration;

use domain::{Reason, Refusal};
use sea_orm::DbErr;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// Something that the player can act on. Nothing was stored.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Sign in first, or play as a guest.")]
    SignedOut,
    #[error("The token is not valid, or its session has ended. Sign in again.")]
    InvalidToken,
    /// As [`Self::InvalidToken`], when the cause is known.
    #[error("This account is banned.")]
    Banned,
    #[error(
        "This page is not at the site's --public-url, so its cookie does not count. Open it there."
    )]
    NotAtPublicUrl,
    #[error("This API token lacks the {0} scope. Make one that has it in /settings.")]
    MissingScope(&'static str),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("Too many {what}: the limit is {limit}. Try again in {} s.", .retry_after.as_secs() + 1)]
    RateLimited { what: &'static str, limit: String, retry_after: Duration },
    #[error("{0}")]
    TooComplex(String),
    #[error("the database failed: {0}")]
    Database(Arc<DbErr>),
    #[error("the log of {stream} cannot be read: {cause}")]
    Unreadable { stream: String, cause: String },
    #[error("{0}")]
    Unavailable(&'static str),
}

impl Error {
    /// Puts a refusal's fault inside the input called `field`.
    pub fn within(self, field: &'static str) -> Self {
        match self {
            Self::Refused(refusal) => Self::Refused(refusal.within(field)),
            other => other,
        }
    }

    /// Whether a credential was sent and is not good.
    pub const fn is_bad_credential(&self) -> bool {
        matches!(self, Self::InvalidToken | Self::Banned)
    }

    /// For an answer that cannot be sent. `RATE_LIMITED` would say that a mutation has not happened.
    pub fn in_answer(self, is_mutation: bool) -> Self {
        if is_mutation {
            Self::Unavailable("there is no room for a mutation's answer")
        } else {
            self
        }
    }
}

impl From<&'static Reason> for Error {
    fn from(reason: &'static Reason) -> Self {
        Self::Refused(reason.into())
    }
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Unavailable("the work was interrupted")
    }
}
