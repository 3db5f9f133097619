//! Mutations of accounts and sessions.

use async_graphql::{Context, Object};
use domain::reasons;

use crate::accounts::SignedIn;
use crate::error::Error;
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::inputs::{
    ChangePasswordInput, ChangeUsernameInput, CreateApiTokenInput, CredentialsInput,
    DeleteAccountInput, RevokeApiTokenInput, SetAvatarInput, parse_id,
};
use crate::graphql::types::{
    CreateApiTokenPayload, DeleteAccountPayload, Payload, PlayerPayload, RevokeApiTokenPayload,
    SessionPayload, SignOutPayload,
};

#[derive(Default)]
pub struct AccountMutations;

fn session(ctx: &Context<'_>, result: Result<SignedIn, Error>) -> Result<SessionPayload> {
    SessionPayload::of(result, |SignedIn { player, token }| {
        ctx.caller().set_cookie(player.player_id(), token.clone());
        SessionPayload::new(player.into(), token)
    })
}

#[Object]
impl AccountMutations {
    /// A guest who signs up keeps their id and their games.
    async fn sign_up(&self, ctx: &Context<'_>, input: CredentialsInput) -> Result<SessionPayload> {
        let (from, current) = (ctx.caller().address, ctx.caller().session());
        session(ctx, ctx.app().sign_up(from, current, &input.username, &input.password).await)
    }

    /// Starts a new session, which lasts until it is ended or goes unused for a year.
    async fn sign_in(&self, ctx: &Context<'_>, input: CredentialsInput) -> Result<SessionPayload> {
        let marks = ctx.caller().device_marks.get().map_or(&[][..], Vec::as_slice);
        session(
            ctx,
            ctx.app().sign_in(ctx.caller().address, marks, &input.username, &input.password).await,
        )
    }

    /// Makes a new player without a password. The token is the only way back to them.
    async fn sign_in_as_guest(&self, ctx: &Context<'_>) -> Result<SessionPayload> {
        session(ctx, ctx.app().sign_in_as_guest(ctx.caller().address).await)
    }

    /// Ends this session on every node and closes its subscriptions.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        let result = ctx.app().sign_out(ctx.session()?).await;
        SignOutPayload::done(result.inspect(|()| ctx.caller().sign_out()))
    }

    /// The old name is free for anyone at once, unless its owner is muted.
    async fn change_username(
        &self,
        ctx: &Context<'_>,
        input: ChangeUsernameInput,
    ) -> Result<PlayerPayload> {
        PlayerPayload::of(
            ctx.app().change_username(ctx.player()?, &input.username).await,
            PlayerPayload::new,
        )
    }

    /// Ends every session but this one, and revokes every API token.
    async fn change_password(
        &self,
        ctx: &Context<'_>,
        input: ChangePasswordInput,
    ) -> Result<PlayerPayload> {
        let changed =
            ctx.app().change_password(ctx.session()?, &input.current_password, &input.new_password);
        PlayerPayload::of(changed.await, PlayerPayload::new)
    }

    /// The picture is turned upright, cut square, resized and stored without its metadata.
    async fn set_avatar(&self, ctx: &Context<'_>, input: SetAvatarInput) -> Result<PlayerPayload> {
        PlayerPayload::of(
            ctx.app().set_avatar(ctx.player()?, ctx.caller().address, input.image).await,
            PlayerPayload::new,
        )
    }

    /// Makes a token for a program. For players who have signed up, who can have 20.
    async fn create_api_token(
        &self,
        ctx: &Context<'_>,
        input: CreateApiTokenInput,
    ) -> Result<CreateApiTokenPayload> {
        let scopes = input.scopes.into_iter().map(Into::into).collect();
        let created = ctx.app().create_token(ctx.session()?, input.name, scopes).await;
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
            ctx.app().revoke_token(player, id).await
        };
        RevokeApiTokenPayload::done(result.await)
    }

    /// Makes the viewer's account a bot's, for good. It must not have played a rated game.
    async fn become_bot(&self, ctx: &Context<'_>) -> Result<PlayerPayload> {
        PlayerPayload::of(ctx.app().become_bot(ctx.player()?).await, PlayerPayload::new)
    }

    /// Erases the name, the password, the chat, and names given to games and ships. The games stay.
    async fn delete_account(
        &self,
        ctx: &Context<'_>,
        input: DeleteAccountInput,
    ) -> Result<DeleteAccountPayload> {
        let result = ctx.app().delete_account(ctx.player()?, input.password.as_deref()).await;
        DeleteAccountPayload::done(result.inspect(|()| ctx.caller().sign_out()))
    }
}
