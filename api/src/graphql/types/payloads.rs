//! What mutations return: a result, or the refusal that took its place.

use async_graphql::{InputType, SimpleObject};
use domain::Refusal;

use super::{ApiToken, ChatMessage, Game, Player, Seek, UserErrorCode};
use crate::error::Error;
use crate::graphql::fault::Result;
use crate::metrics;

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
        pub struct $name {
            $($(#[$field_doc])* $field: Option<$type>,)*
            /// Empty on success.
            user_errors: Vec<UserError>,
        }

        impl Payload for $name {
            fn refused(error: UserError) -> Self {
                Self { $($field: None,)* user_errors: vec![error] }
            }
        }
    )*};
}

payloads! {
    /// The result of signing up or in.
    SessionPayload {
        /// Who is now signed in.
        player: Player,
        /// A JWT for `Authorization: Bearer`, and for `{"Authorization": "Bearer …"}` in a
        /// socket's connection_init. Browsers use the HttpOnly cookie that the same reply sets.
        token: String,
    }
    /// The result of signing out.
    SignOutPayload {}
    /// The result of deleting an account.
    DeleteAccountPayload {}
    /// The result of making an API token.
    CreateApiTokenPayload {
        /// Null when it was refused.
        api_token: ApiToken,
        /// Send it as a session's token is sent. It is never shown again.
        secret: String,
    }
    /// The result of revoking an API token.
    RevokeApiTokenPayload {}
    /// The result of a command to a game.
    GamePayload {
        /// The game once the command is safely stored. Null when it was refused.
        game: Game,
    }
    /// The result of a change to a player.
    PlayerPayload {
        /// The player after the change. Null when it was refused.
        player: Player,
    }
    /// The result of joining or leaving the queue for quick pairing.
    SeekPayload {
        /// The viewer's seek, if they now have one.
        seek: Seek,
    }
    /// The result of sending a message.
    MessagePayload {
        /// Null when it was refused.
        message: ChatMessage,
    }
    /// The result of filing or closing a report, or of deleting a message.
    ModerationPayload {}
}

impl SessionPayload {
    pub fn new(player: Player, token: String) -> Self {
        Self { player: Some(player), token: Some(token), ..Self::default() }
    }
}

impl CreateApiTokenPayload {
    pub fn new(token: ApiToken, secret: String) -> Self {
        Self { api_token: Some(token), secret: Some(secret), ..Self::default() }
    }
}

impl GamePayload {
    pub fn new(game: impl Into<Game>) -> Self {
        Self { game: Some(game.into()), ..Self::default() }
    }
}

impl PlayerPayload {
    pub fn new(player: impl Into<Player>) -> Self {
        Self { player: Some(player.into()), ..Self::default() }
    }
}

impl SeekPayload {
    pub fn new(seek: Option<crate::store::entities::seek::Model>) -> Self {
        Self { seek: seek.and_then(Seek::new), ..Self::default() }
    }
}

impl MessagePayload {
    pub fn new(message: impl Into<ChatMessage>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }
}
