//! Players, their sessions and their accounts.

mod player;
mod recovery;
mod tokens;

pub use player::*;
pub use recovery::{RecoveryMutations, RecoveryQueries};
pub use tokens::*;

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};

use super::caller::ContextExt;
use super::fault::{Result, nullable};
use super::paging::page;
use super::payloads::{Payload, payloads};
use crate::accounts::SignedIn;
use crate::platform::error::Error;

#[derive(Default)]
pub struct AccountQueries;

#[Object]
impl AccountQueries {
    /// The signed-in player, or null. A guest whom a closed site does not admit counts as nobody.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<Result<Player>> {
        let viewer = ctx.viewer()?;
        nullable(ctx.app().accounts.is_admitted(Some(viewer)).await.map(|it| it.then_some(viewer)))
    }

    /// Letter case in the name is ignored.
    async fn player(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Their name.")] username: String,
    ) -> Option<Result<Player>> {
        nullable(ctx.app().accounts.player_named(&username).await)
    }

    /// An id stays with its player through a change of name. Null when there is no such player.
    async fn player_by_id(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Their id.")] id: ID,
    ) -> Option<Result<Player>> {
        nullable(ctx.loaders().load(id.parse::<domain::PlayerId>().ok()?).await)
    }

    /// In an order that stays the same from page to page. Deleted accounts are left out.
    async fn players(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Only those who are online, or only those who are not.")] online: Option<
            bool,
        >,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<PlayerConnection> {
        Ok(ctx.app().accounts.directory(online, page(ctx, first, after)?).await?.into())
    }

    /// How many players have a socket open.
    async fn online_count(&self, ctx: &Context<'_>) -> usize {
        ctx.app().cluster.roster.online().len()
    }

    /// Everything that the server holds about the viewer, as the text of a JSON file.
    async fn viewer_data(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(ctx.app().privacy.export(ctx.player()?, ctx.caller().address).await?)
    }
}

#[derive(Default)]
pub struct AccountMutations;

#[Object]
impl AccountMutations {
    /// A guest who signs up keeps their id and their games.
    async fn sign_up(
        &self,
        ctx: &Context<'_>,
        input: CredentialsInput,
        #[graphql(desc = "The secret of an invitation link, where the site needs one.")] invitation: Option<String>,
    ) -> Result<SessionPayload> {
        let (arrival, current) =
            (ctx.caller().arrival(invitation.as_deref()), ctx.caller().session());
        session(
            ctx,
            ctx.app().accounts.sign_up(arrival, current, &input.username, &input.password).await,
        )
    }

    /// Starts a new session, which lasts until it is ended or goes unused for a year.
    async fn sign_in(&self, ctx: &Context<'_>, input: CredentialsInput) -> Result<SessionPayload> {
        let arrival = ctx.caller().arrival(None);
        session(ctx, ctx.app().accounts.sign_in(arrival, &input.username, &input.password).await)
    }

    /// Makes a new player without a password. The token is the only way back to them.
    async fn sign_in_as_guest(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The secret of an invitation link, where the site needs one.")] invitation: Option<String>,
    ) -> Result<SessionPayload> {
        let arrival = ctx.caller().arrival(invitation.as_deref());
        session(ctx, ctx.app().accounts.sign_in_as_guest(arrival).await)
    }

    /// Ends this session on every node and closes its subscriptions.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        let result = ctx.app().accounts.sign_out(ctx.session()?).await;
        SignOutPayload::done(result.inspect(|()| ctx.caller().sign_out()))
    }

    /// The old name is free for anyone at once, unless its owner is muted.
    async fn change_username(
        &self,
        ctx: &Context<'_>,
        input: ChangeUsernameInput,
    ) -> Result<PlayerPayload> {
        PlayerPayload::of(
            ctx.app().accounts.change_username(ctx.player()?, &input.username).await,
            PlayerPayload::new,
        )
    }

    /// Ends every session but this one, and revokes every API token.
    async fn change_password(
        &self,
        ctx: &Context<'_>,
        input: ChangePasswordInput,
    ) -> Result<PlayerPayload> {
        let changed = ctx.app().accounts.change_password(
            ctx.session()?,
            &input.current_password,
            &input.new_password,
        );
        PlayerPayload::of(changed.await, PlayerPayload::new)
    }

    /// The picture is turned upright, cut square, resized and stored without its metadata.
    async fn set_avatar(&self, ctx: &Context<'_>, input: SetAvatarInput) -> Result<PlayerPayload> {
        PlayerPayload::of(
            ctx.app().accounts.set_avatar(ctx.player()?, ctx.caller().address, input.image).await,
            PlayerPayload::new,
        )
    }

    /// Erases the name, the password, the chat, and names given to games and ships. The games stay.
    async fn delete_account(
        &self,
        ctx: &Context<'_>,
        input: DeleteAccountInput,
    ) -> Result<DeleteAccountPayload> {
        let result =
            ctx.app().privacy.delete_account(ctx.player()?, input.password.as_deref()).await;
        DeleteAccountPayload::done(result.inspect(|()| ctx.caller().sign_out()))
    }
}

fn session(ctx: &Context<'_>, result: Result<SignedIn, Error>) -> Result<SessionPayload> {
    SessionPayload::of(result, |SignedIn { player, token }| {
        ctx.caller().set_cookie(player.player_id(), token.clone());
        SessionPayload::new(player.into(), token)
    })
}

/// A name and a password.
#[derive(InputObject)]
pub struct CredentialsInput {
    /// 1 to 32 visible characters in any script. Letter case and Unicode form are ignored.
    pub username: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    pub password: String,
}

/// A new name.
#[derive(InputObject)]
pub struct ChangeUsernameInput {
    /// 1 to 32 visible characters in any script.
    pub username: String,
}

/// A new password, and proof of the old one.
#[derive(InputObject)]
pub struct ChangePasswordInput {
    /// The password until now.
    #[graphql(secret)]
    pub current_password: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    pub new_password: String,
}

/// A new avatar.
#[derive(InputObject)]
pub struct SetAvatarInput {
    /// A PNG, JPEG or WebP file in base 64, of at most 3 MB and 5,000 pixels a side. Null goes
    /// back to the generated avatar.
    pub image: Option<String>,
}

/// Proof that the account is the viewer's.
#[derive(InputObject)]
pub struct DeleteAccountInput {
    /// A guest has none.
    #[graphql(secret)]
    pub password: Option<String>,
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
    /// The result of a change to a player.
    PlayerPayload {
        /// The player after the change. Null when it was refused.
        player: Player,
    }
}

impl SessionPayload {
    pub fn new(player: Player, token: String) -> Self {
        Self { player: Some(player), token: Some(token), ..Self::default() }
    }
}

impl PlayerPayload {
    pub fn new(player: impl Into<Player>) -> Self {
        Self { player: Some(player.into()), ..Self::default() }
    }
}
