//! What mutations return: a result, or the refusal that took its place.

use async_graphql::{Enum, InputType, SimpleObject};
use domain::Refusal;

use super::fault::Result;
use crate::platform::error::Error;
use crate::platform::metrics;

/// A refusal that a player can act on. Nothing was stored. Faults of the request
/// itself are top-level errors whose `extensions.code` is UNAUTHENTICATED, FORBIDDEN,
/// RATE_LIMITED, TOO_COMPLEX or UNAVAILABLE.
#[derive(SimpleObject)]
pub struct UserError {
    /// The broad kind, for programs to branch on.
    code: UserErrorCode,
    /// The cause, in English.
    message: String,
    /// The path of the input field at fault.
    field: Option<Vec<&'static str>>,
    /// A stable name for the exact cause, such as `row-full`, to translate by.
    reason: &'static str,
    /// The values in the message, such as the row.
    arguments: Vec<MessageArgument>,
}

/// A value in the message of a refusal.
#[derive(SimpleObject)]
pub struct MessageArgument {
    /// Stable for each reason.
    name: &'static str,
    /// As it appears in the message.
    value: String,
}

impl From<Refusal> for UserError {
    fn from(refusal: Refusal) -> Self {
        let message = refusal.to_string();
        let Refusal { reason, arguments, field } = refusal;
        let code = UserErrorCode::from(reason.code);
        metrics::refused(&code.to_value().to_string());
        Self {
            code,
            message,
            field: (!field.is_empty()).then(|| [&["input"], &field[..]].concat()),
            reason: reason.name,
            arguments: arguments
                .into_iter()
                .map(|(name, value)| MessageArgument { name, value })
                .collect(),
        }
    }
}

pub trait Payload: Default {
    fn refused(error: UserError) -> Self;

    /// Puts a refusal in the payload, and leaves any other error to the top level.
    fn of<T>(result: Result<T, Error>, success: impl FnOnce(T) -> Self) -> Result<Self> {
        match result {
            Ok(value) => Ok(success(value)),
            Err(Error::Refused(refusal)) => Ok(Self::refused(refusal.into())),
            Err(error) => Err(error.into()),
        }
    }

    fn done(result: Result<(), Error>) -> Result<Self> {
        Self::of(result, |()| Self::default())
    }
}

macro_rules! payloads {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(SimpleObject, Default)]
        #[graphql(serial)]
        pub struct $name {
            $($(#[$field_doc])* $field: Option<$type>,)*
            /// Empty on success.
            user_errors: Vec<$crate::graphql::payloads::UserError>,
        }

        impl $crate::graphql::payloads::Payload for $name {
            fn refused(error: $crate::graphql::payloads::UserError) -> Self {
                Self { $($field: None,)* user_errors: vec![error] }
            }
        }
    )*};
}

pub(super) use payloads;

/// The broad kind of a refusal. `UserError.reason` is the exact cause.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::Code")]
pub enum UserErrorCode {
    /// A value is malformed or out of range.
    InvalidInput,
    /// Another player has that name, perhaps in another letter case or Unicode form.
    UsernameTaken,
    /// The name or the password is wrong.
    WrongCredentials,
    /// There is no such thing, or the viewer may not see it.
    NotFound,
    /// Every seat is taken.
    GameFull,
    /// The viewer already has a seat in this game.
    AlreadySeated,
    /// The viewer has no seat in this game.
    NotSeated,
    /// The game is waiting for a player or a fleet.
    NotStarted,
    /// It is the opponent's turn.
    NotYourTurn,
    /// The rules do not allow that move.
    IllegalMove,
    /// The game has ended.
    GameOver,
    /// The position or the offer has changed since the viewer saw it.
    Stale,
    /// The idempotency key was used for a different command.
    KeyReused,
    /// The game's settings, a block, or the state of an account rule it out.
    NotAllowed,
}
