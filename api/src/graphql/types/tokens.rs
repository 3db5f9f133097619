//! Personal API tokens.

use async_graphql::{Enum, ID, SimpleObject};

use super::DateTime;
use crate::accounts::{self, Scopes};
use crate::store::entities::api_token;

/// What an API token allows. None allows managing the account, making tokens or moderating.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "accounts::Scope")]
pub enum Scope {
    /// Seeing what the player sees: private games, their own fleets, their agenda and prompts.
    /// Every token has it.
    Read,
    /// Creating, joining and leaving games, moves, offers and quick pairing.
    Play,
    /// Sending messages.
    Chat,
}

/// A credential for a program. It lasts until it is revoked or the password changes.
#[derive(SimpleObject)]
pub struct ApiToken {
    /// For `revokeApiToken`.
    id: ID,
    /// What its owner called it.
    name: String,
    /// What it allows.
    scopes: Vec<Scope>,
    /// When it was made.
    created_at: DateTime,
    /// When it last made a request or had a socket open, to within a minute. Null if it never has.
    last_used_at: Option<DateTime>,
}

impl From<api_token::Model> for ApiToken {
    fn from(token: api_token::Model) -> Self {
        Self {
            id: token.id.into(),
            name: token.name,
            scopes: Scopes(token.scopes).iter().map(Into::into).collect(),
            created_at: token.created_at.into(),
            last_used_at: token.last_used_at.map(Into::into),
        }
    }
}
