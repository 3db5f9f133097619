//! Mutations of chat, blocks and moderation.

use async_graphql::{Context, Object};
use domain::reasons;

use crate::accounts::Scope;
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::inputs::{
    CloseReportInput, DeleteMessageInput, MutePlayerInput, PlayerInput, ReportPlayerInput,
    SendMessageInput, parse_id,
};
use crate::graphql::types::{MessagePayload, ModerationPayload, Payload, PlayerPayload};

#[derive(Default)]
pub struct CommunityMutations;

async fn set_blocked(
    ctx: &Context<'_>,
    input: PlayerInput,
    is_blocked: bool,
) -> Result<PlayerPayload> {
    let blocker = ctx.player()?;
    let result = async { ctx.app().set_blocked(blocker, input.id()?, is_blocked).await };
    PlayerPayload::of(result.await, PlayerPayload::new)
}

async fn set_banned(
    ctx: &Context<'_>,
    input: PlayerInput,
    is_banned: bool,
) -> Result<PlayerPayload> {
    let moderator = ctx.app().moderator(ctx.player()?).await?;
    let result = async { moderator.set_banned(input.id()?, is_banned).await };
    PlayerPayload::of(result.await, PlayerPayload::new)
}

#[Object]
impl CommunityMutations {
    /// Says something in the lobby or in a game.
    async fn send_message(
        &self,
        ctx: &Context<'_>,
        input: SendMessageInput,
    ) -> Result<MessagePayload> {
        let author = ctx.player_in(Scope::Chat)?;
        let result = async {
            ctx.app()
                .send_message(
                    author,
                    input.room.room()?,
                    &input.text,
                    input.idempotency_key.as_deref(),
                )
                .await
        };
        MessagePayload::of(result.await, MessagePayload::new)
    }

    /// Hides a player's messages from the viewer. Neither can then join, invite, rematch or be
    /// paired with the other.
    async fn block_player(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        set_blocked(ctx, input, true).await
    }

    /// Lifts the viewer's block.
    async fn unblock_player(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        set_blocked(ctx, input, false).await
    }

    /// Tells the moderators about a player.
    async fn report_player(
        &self,
        ctx: &Context<'_>,
        input: ReportPlayerInput,
    ) -> Result<ModerationPayload> {
        let reporter = ctx.player()?;
        let result = async {
            let subject = parse_id(&input.player_id, reasons::PLAYER_NOT_FOUND)?;
            let message = input.message_id.map(|id| parse_id(&id, reasons::MESSAGE_NOT_FOUND));
            ctx.app().report(reporter, subject, message.transpose()?, input.note).await
        };
        ModerationPayload::done(result.await)
    }

    /// Takes a report off the list. For moderators.
    async fn close_report(
        &self,
        ctx: &Context<'_>,
        input: CloseReportInput,
    ) -> Result<ModerationPayload> {
        let moderator = ctx.app().moderator(ctx.player()?).await?;
        let result = async {
            moderator.close_report(parse_id(&input.report_id, reasons::REPORT_NOT_FOUND)?).await
        };
        ModerationPayload::done(result.await)
    }

    /// Erases a message's text and author. For moderators.
    async fn delete_message(
        &self,
        ctx: &Context<'_>,
        input: DeleteMessageInput,
    ) -> Result<ModerationPayload> {
        let moderator = ctx.app().moderator(ctx.player()?).await?;
        let result = async {
            moderator.delete_message(parse_id(&input.message_id, reasons::MESSAGE_NOT_FOUND)?).await
        };
        ModerationPayload::done(result.await)
    }

    /// Keeps a player from chatting for a while. For moderators.
    async fn mute_player(
        &self,
        ctx: &Context<'_>,
        input: MutePlayerInput,
    ) -> Result<PlayerPayload> {
        let moderator = ctx.app().moderator(ctx.player()?).await?;
        let result = async {
            moderator
                .mute(parse_id(&input.player_id, reasons::PLAYER_NOT_FOUND)?, input.minutes)
                .await
        };
        PlayerPayload::of(result.await, PlayerPayload::new)
    }

    /// Ends a player's sessions, API tokens and sockets, takes them out of their games, and refuses their
    /// sign-ins. For moderators.
    async fn ban_player(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        set_banned(ctx, input, true).await
    }

    /// Lets a banned player sign in again. For moderators.
    async fn unban_player(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        set_banned(ctx, input, false).await
    }
}
