//! Subscriptions.

use async_graphql::{Context, ID};
use domain::{Version, reasons};
use futures_util::{Stream, StreamExt, TryStreamExt};

use crate::accounts::Scope;
use crate::error::Error;
use crate::graphql::broadcast;
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::inputs::{RoomInput, parse_id};
use crate::graphql::types::{
    Agenda, ChatMessage, Game, GameAudience, GameEvent, LobbyUpdate, Prompt,
};
use crate::limits;
use crate::paging::page_size;

pub struct Subscription;

fn converted<T: Into<U>, U>(
    stream: impl Stream<Item = Result<T, Error>>,
) -> impl Stream<Item = Result<U>> {
    stream.map_ok(Into::into).map_err(Into::into)
}

/// Everything that can be followed live, over a WebSocket or server-sent events.
#[async_graphql::Subscription]
impl Subscription {
    /// Every event after `afterVersion`: stored ones, then live ones, each once, in
    /// order, with no gap. It stays open after the game ends. Watching a public game
    /// needs no account.
    async fn game_events(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game to follow.")] game_id: ID,
        #[graphql(desc = "The last version already seen.", default = 0)] after_version: i32,
    ) -> Result<impl Stream<Item = GameEvent> + use<>> {
        let id = parse_id(&game_id, reasons::GAME_NOT_FOUND)?;
        let events = ctx.app().clone().watch(id, Version(after_version), ctx.viewer()).await?;
        Ok(broadcast::share(ctx, events))
    }

    /// A game's spectators and disconnected players: now, and whenever they change.
    async fn game_audience(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game to follow.")] game_id: ID,
    ) -> Result<impl Stream<Item = Result<GameAudience>> + use<>> {
        let id = parse_id(&game_id, reasons::GAME_NOT_FOUND)?;
        Ok(converted(ctx.app().clone().watch_audience(id, ctx.viewer())))
    }

    /// Changes to the public games and to who is online.
    async fn lobby(&self, ctx: &Context<'_>) -> impl Stream<Item = LobbyUpdate> + use<> {
        let viewer = ctx.viewer();
        ctx.app().watch_lobby().map(move |news| LobbyUpdate {
            is_reset: news.is_reset,
            games: news.games.views(viewer),
            players: news.players.iter().cloned().map(Into::into).collect(),
            online_count: news.online_count,
        })
    }

    /// The viewer's games, invitations and seek: now, and whenever they change.
    async fn agenda(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Agenda>> + use<>> {
        Ok(converted(ctx.app().clone().watch_agenda(ctx.player_in(Scope::Read)?)))
    }

    /// All that a bot needs: each invitation, turn and offer that waits for the viewer, first those
    /// that wait now and then each new one. After a dropped connection just subscribe again, and
    /// whatever is still unanswered comes again.
    async fn prompts(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Prompt>> + use<>> {
        Ok(converted(ctx.app().clone().watch_prompts(ctx.player_in(Scope::Read)?)))
    }

    /// The best public game in progress, and then each one that takes its place. Null while there
    /// is none. Follow its moves with `gameEvents`.
    async fn featured_game(
        &self,
        ctx: &Context<'_>,
    ) -> impl Stream<Item = Result<Option<Game>>> + use<> {
        converted(ctx.app().clone().watch_featured_game().map_ok(|view| view.map(Game::from)))
    }

    /// A room's latest messages, oldest first, then each new one. A deleted message comes again,
    /// without its text. While the room is closed to the viewer, its messages are held back.
    async fn chat_messages(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which room.")] room: RoomInput,
        #[graphql(desc = "How many earlier messages to start with. At most 100.", default = 50)]
        backlog: i32,
    ) -> Result<impl Stream<Item = Result<ChatMessage>> + use<>> {
        let backlog = page_size(backlog, limits::PAGE)? as usize;
        Ok(converted(ctx.app().clone().watch_chat(room.room()?, ctx.viewer(), backlog).await?))
    }
}
