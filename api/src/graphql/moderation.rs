//! Blocks, reports, and what moderators can do.

use async_graphql::{ComplexObject, Context, ID, InputObject, Object, SimpleObject};
use domain::{PlayerId, Refusal, reasons};

use super::accounts::{Player, PlayerPayload};
use super::caller::ContextExt;
use super::chat::{ChatMessage, MessageId};
use super::fault::Result;
use super::list::List;
use super::paging::{connections, page};
use super::payloads::{Payload, payloads};
use super::scalars::{DateTime, parse_id, row_id};
use crate::moderation::report;

#[derive(Default)]
pub struct ModerationQueries;

#[Object]
impl ModerationQueries {
    /// The players whom the viewer has blocked.
    async fn blocked_players(&self, ctx: &Context<'_>) -> Result<List<Player>> {
        Ok(ctx
            .app()
            .accounts
            .blocks
            .blocked_by(ctx.player()?)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    /// The open reports, oldest first. For moderators.
    async fn reports(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<ReportConnection> {
        let moderator = ctx.app().moderation.moderator(ctx.player()?).await?;
        Ok(moderator.open_reports(page(ctx, first, after)?).await?.into())
    }
}

#[derive(Default)]
pub struct ModerationMutations;

#[Object]
impl ModerationMutations {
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
            ctx.app().moderation.report(reporter, subject, message.transpose()?, input.note).await
        };
        ModerationPayload::done(result.await)
    }

    /// Takes a report off the list. For moderators.
    async fn close_report(
        &self,
        ctx: &Context<'_>,
        input: CloseReportInput,
    ) -> Result<ModerationPayload> {
        let moderator = ctx.app().moderation.moderator(ctx.player()?).await?;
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
        let moderator = ctx.app().moderation.moderator(ctx.player()?).await?;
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
        let moderator = ctx.app().moderation.moderator(ctx.player()?).await?;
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

async fn set_blocked(
    ctx: &Context<'_>,
    input: PlayerInput,
    is_blocked: bool,
) -> Result<PlayerPayload> {
    let blocker = ctx.player()?;
    let result = async { ctx.app().moderation.set_blocked(blocker, input.id()?, is_blocked).await };
    PlayerPayload::of(result.await, PlayerPayload::new)
}

async fn set_banned(
    ctx: &Context<'_>,
    input: PlayerInput,
    is_banned: bool,
) -> Result<PlayerPayload> {
    let moderator = ctx.app().moderation.moderator(ctx.player()?).await?;
    let result = async { moderator.set_banned(input.id()?, is_banned).await };
    PlayerPayload::of(result.await, PlayerPayload::new)
}

/// Names a player.
#[derive(InputObject)]
pub struct PlayerInput {
    /// Their id.
    player_id: ID,
}

impl PlayerInput {
    pub fn id(&self) -> Result<PlayerId, Refusal> {
        parse_id(&self.player_id, reasons::PLAYER_NOT_FOUND)
    }
}

/// A complaint.
#[derive(InputObject)]
pub struct ReportPlayerInput {
    /// Who it is about.
    pub player_id: ID,
    /// One of their messages, if it is about one.
    pub message_id: Option<ID>,
    /// What happened, in at most 1,000 characters.
    pub note: String,
}

/// Names a report.
#[derive(InputObject)]
pub struct CloseReportInput {
    /// Its id.
    pub report_id: ID,
}

/// Names a message.
#[derive(InputObject)]
pub struct DeleteMessageInput {
    /// Its id.
    pub message_id: ID,
}

/// Who to silence, and for how long.
#[derive(InputObject)]
pub struct MutePlayerInput {
    /// Their id.
    pub player_id: ID,
    /// Up to a year. 0 lifts a mute.
    pub minutes: i32,
}

/// A complaint about a player, for moderators to read.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct Report {
    /// To close it by.
    id: ID,
    /// Who complained.
    reporter: Player,
    /// Who it is about.
    player: Player,
    /// In the reporter's words.
    note: String,
    /// When it was filed.
    created_at: DateTime,
    #[graphql(skip)]
    message_id: Option<i64>,
}

impl From<report::Model> for Report {
    fn from(report: report::Model) -> Self {
        Self {
            id: row_id(report.id),
            reporter: Player::from_bits(report.reporter),
            player: Player::from_bits(report.subject),
            note: report.note,
            created_at: report.created_at.into(),
            message_id: report.message_id,
        }
    }
}

#[ComplexObject]
impl Report {
    /// The message that it is about, if any.
    async fn message(&self, ctx: &Context<'_>) -> Option<Result<ChatMessage>> {
        let message = ctx.loaders().load(MessageId(self.message_id?)).await.transpose()?;
        Some(message.map(Into::into).map_err(Into::into))
    }
}

connections! {
    /// A page of reports.
    ReportConnection of Report;
}

payloads! {
    /// The result of filing or closing a report, or of deleting a message.
    ModerationPayload {}
}
