//! Personal API tokens.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use domain::reasons;

use crate::accounts;
use crate::accounts::{Scopes, api_token};
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;
use crate::graphql::payloads::{Payload, payloads};
use crate::graphql::scalars::{DateTime, parse_id};

#[derive(Default)]
pub struct TokenQueries;

#[Object]
impl TokenQueries {
    /// The viewer's API tokens, newest first.
    async fn api_tokens(&self, ctx: &Context<'_>) -> Result<List<ApiToken>> {
        Ok(ctx
            .app()
            .accounts
            .tokens
            .tokens_of(ctx.player()?)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }
}

#[derive(Default)]
pub struct TokenMutations;

#[Object]
impl TokenMutations {
    /// Makes a token for a program. For players who have signed up, who can have 20.
    async fn create_api_token(
        &self,
        ctx: &Context<'_>,
        input: CreateApiTokenInput,
    ) -> Result<CreateApiTokenPayload> {
        let scopes = input.scopes.into_iter().map(Into::into).collect();
        let created = ctx.app().accounts.create_token(ctx.session()?, input.name, scopes).await;
        CreateApiTokenPayload::of(created, |(token, secret)| {
            CreateApiTokenPayload::new(token.into(), secret)
        })
    }

    /// Ends a token, and closes its sockets on every node.
    async fn revoke_api_token(
        &self,
        ctx: &Context<'_>,
        input: RevokeApiTokenInput,
    ) -> Result<RevokeApiTokenPayload> {
        let player = ctx.player()?;
        let result = async {
            let id = parse_id(&input.token_id, reasons::TOKEN_NOT_FOUND)?;
            ctx.app().accounts.revoke_token(player, id).await
        };
        RevokeApiTokenPayload::done(result.await)
    }
}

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

/// A new API token.
#[derive(InputObject)]
pub struct CreateApiTokenInput {
    /// What it is for, in at most 60 characters.
    pub name: String,
    /// What it allows. READ is always added.
    pub scopes: Vec<Scope>,
}

/// Names one of the viewer's API tokens.
#[derive(InputObject)]
pub struct RevokeApiTokenInput {
    /// The token's `id`, not its secret.
    pub token_id: ID,
}

payloads! {
    /// The result of making an API token.
    CreateApiTokenPayload {
        /// Null when it was refused.
        api_token: ApiToken,
        /// Send it as a session's token is sent. It is never shown again.
        secret: String,
    }
    /// The result of revoking an API token.
    RevokeApiTokenPayload {}
}

impl CreateApiTokenPayload {
    pub fn new(token: ApiToken, secret: String) -> Self {
        Self { api_token: Some(token), secret: Some(secret), ..Self::default() }
    }
}
