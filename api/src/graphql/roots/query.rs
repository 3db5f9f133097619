//! Queries.

use async_graphql::{Context, ID, Object};

use crate::error::Error;
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::inputs::{GameFilter, MoveInput, RoomInput, RulesInput};
use crate::graphql::types::{
    Agenda, Analysis, ApiToken, ChatMessageConnection, DateTime, Explorer, Game, GameConnection,
    List, Player, PlayerConnection, Preset, ReportConnection, StandingConnection,
};
use crate::limits;
use crate::paging::{Page, PageRequest};

pub struct Query;

/// A nullable field, in the shape that gives `null` when it fails.
fn nullable<T: Into<U>, U>(found: Result<Option<T>, Error>) -> Option<Result<U>> {
    Some(found.transpose()?.map(Into::into).map_err(Into::into))
}

fn page(ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<PageRequest> {
    let request = PageRequest::new(first, after)?;
    ctx.spend(20 * request.size)?;
    Ok(request)
}

/// Everything that can be read. Most of it needs no account.
#[Object]
impl Query {
    /// The signed-in player, or null.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<Player> {
        ctx.viewer().map(Into::into)
    }

    /// Letter case in the name is ignored.
    async fn player(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Their name.")] username: String,
    ) -> Option<Result<Player>> {
        nullable(ctx.app().player_named(&username).await)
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
        Ok(ctx.app().players(online, page(ctx, first, after)?).await?.into())
    }

    /// How many players have a socket open.
    async fn online_count(&self, ctx: &Context<'_>) -> usize {
        ctx.app().roster.online().len()
    }

    /// Null when there is no such game, or the viewer may not see it.
    async fn game(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game's id.")] id: ID,
    ) -> Option<Result<Game>> {
        nullable(ctx.app().game(id.parse().ok()?, ctx.viewer()).await)
    }

    /// Newest first: the public games, and those that the viewer sits in or is invited to. Without
    /// a `playerId`, the games of players whom the viewer has blocked are left out.
    async fn games(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<GameConnection> {
        let request = page(ctx, first, after)?;
        Ok(match filter.unwrap_or_default().parse() {
            Some(filter) => ctx.app().find_games(filter, ctx.viewer(), request).await?.into(),
            None => Page::<Game>::empty().into(),
        })
    }

    /// The viewer's games, invitations and seek. Null when nobody is signed in.
    async fn agenda(&self, ctx: &Context<'_>) -> Option<Result<Agenda>> {
        nullable(ctx.app().agenda(ctx.viewer()?).await.map(Some))
    }

    /// The best public game in progress, by its players' ratings. Null when there is none.
    async fn featured_game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        nullable(ctx.app().featured_game().await)
    }

    /// Everyone who has finished a rated game of a preset, highest rating first. Provisional ratings
    /// come after all the others.
    async fn leaderboard(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Each preset is rated apart.")] preset: Preset,
        #[graphql(desc = "The bots' leaderboard, in place of the people's.", default = false)]
        bots: bool,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<StandingConnection> {
        Ok(ctx.app().leaderboard(preset.into(), bots, page(ctx, first, after)?).await?.into())
    }

    /// A room's history, newest first, without deleted messages or those of blocked players. A
    /// room that is closed to the viewer is empty.
    async fn chat(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which room.")] room: RoomInput,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<ChatMessageConnection> {
        Ok(ctx
            .app()
            .chat_history(room.room()?, ctx.viewer(), page(ctx, first, after)?)
            .await?
            .into())
    }

    /// Evaluates the position that `moves` reach in a line game. Refused while the viewer is playing
    /// a rated game with these rules.
    async fn analysis(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A line game's preset or custom rules.")] rules: RulesInput,
        #[graphql(desc = "From the empty board.")] moves: Vec<MoveInput>,
        #[graphql(
            desc = "How long to search: 300 by default, and at most 2,000. Less is used while others wait."
        )]
        budget_ms: Option<i32>,
    ) -> Result<Analysis> {
        let (rules, moves) = (rules.parse()?.0, moves.into_iter().map(Into::into).collect());
        let budget = budget_ms.unwrap_or(limits::DEFAULT_ANALYSIS_MS);
        Ok(ctx
            .app()
            .analyse(ctx.caller().address, ctx.viewer(), rules, moves, budget)
            .await?
            .into())
    }

    /// What was played next on this server from the position that `moves` reach. Refused while the
    /// viewer is playing a rated game of this preset.
    async fn explorer(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A line game.")] preset: Preset,
        #[graphql(desc = "From the empty board.")] moves: Vec<MoveInput>,
    ) -> Result<Explorer> {
        let moves: Vec<_> = moves.into_iter().map(Into::into).collect();
        ctx.spend(limits::REPLY_ITEMS / 50)?;
        Ok(ctx.app().explore(ctx.viewer(), preset.into(), &moves).await?.into())
    }

    /// The players whom the viewer has blocked.
    async fn blocked_players(&self, ctx: &Context<'_>) -> Result<List<Player>> {
        Ok(ctx.app().store.blocked_by(ctx.player()?).await?.into_iter().map(Into::into).collect())
    }

    /// The viewer's API tokens, newest first.
    async fn api_tokens(&self, ctx: &Context<'_>) -> Result<List<ApiToken>> {
        Ok(ctx.app().store.tokens_of(ctx.player()?).await?.into_iter().map(Into::into).collect())
    }

    /// The open reports, oldest first. For moderators.
    async fn reports(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<ReportConnection> {
        let moderator = ctx.app().moderator(ctx.player()?).await?;
        Ok(moderator.open_reports(page(ctx, first, after)?).await?.into())
    }

    /// Everything that the server holds about the viewer, as the text of a JSON file.
    async fn viewer_data(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(ctx.app().export_account(ctx.player()?, ctx.caller().address).await?)
    }

    /// The server's time, to show clocks by whatever the device's own time says.
    async fn server_time(&self, ctx: &Context<'_>) -> DateTime {
        DateTime(ctx.app().now())
    }
}
