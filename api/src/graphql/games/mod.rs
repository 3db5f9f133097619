//! Playing, finding and watching games.

mod battleship;
mod board;
mod broadcast;
mod enums;
mod events;
mod game;
mod inputs;
mod lists;
mod live;
mod reversi;
mod rules;

pub use battleship::*;
pub use board::*;
pub use broadcast::*;
pub use enums::*;
pub use events::*;
pub use game::*;
pub use inputs::*;
pub use lists::*;
pub use live::*;
pub use reversi::*;
pub use rules::*;

use std::sync::Arc;

use async_graphql::{Context, ID, Object, SimpleObject, Subscription};
use domain::{Action, Command, Version, reasons};
use futures_util::Stream;

use super::caller::ContextExt;
use super::fault::{Result, converted, nullable};
use super::paging::page;
use super::payloads::{Payload, payloads};
use super::scalars::{DateTime, parse_id};
use crate::accounts;
use crate::app::App;
use crate::games::GameView;
use crate::graphql::execution::planned::Planned;
use crate::platform::error::Error;

#[derive(Default)]
pub struct GameMutations;

#[Object]
impl GameMutations {
    /// The creator takes the FIRST seat, unless the input says otherwise.
    async fn create_game(&self, ctx: &Context<'_>, input: CreateGameInput) -> Result<GamePayload> {
        let creator = ctx.player_in(accounts::Scope::Play)?;
        let result = async {
            let (game, key) = input.parse()?;
            ctx.app().games.create_game(creator, game, key.as_deref()).await
        };
        GamePayload::of(result.await, GamePayload::new)
    }

    /// Takes the free seat.
    async fn join_game(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::Join).await
    }

    /// Frees the seat in a casual line game with no clock, and in a duel before both fleets are
    /// placed. Resigns any other game once both have moved, and aborts it before then. When the last
    /// player leaves, the game is aborted.
    async fn leave_game(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::Leave).await
    }

    /// Plays a piece, places a fleet, fires a shot or cycles a mark.
    async fn make_move(&self, ctx: &Context<'_>, input: MakeMoveInput) -> Result<GamePayload> {
        let MakeMoveInput { game_id, play, expected_version, idempotency_key } = input;
        let command = Command {
            player: ctx.player_in(accounts::Scope::Play)?,
            action: Action::Play(play.into()),
            expected_version: expected_version.map(Version),
        };
        let game = GameInput { game_id, idempotency_key };
        GamePayload::of(send(ctx.app(), game, command).await, GamePayload::new)
    }

    /// Gives the win to the opponent. A rated game is aborted unless both have moved.
    async fn resign(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::Resign).await
    }

    /// Clears every mark of a marking board. The history stays.
    async fn reset_board(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::ResetBoard).await
    }

    /// Two DRAW offers that cross are an agreement, and so are two REMATCH offers. Any move ends
    /// the open offers.
    async fn offer(&self, ctx: &Context<'_>, input: OfferInput) -> Result<GamePayload> {
        let OfferInput { game_id, kind, idempotency_key } = input;
        act(ctx, GameInput { game_id, idempotency_key }, Action::Offer(kind.into())).await
    }

    /// STALE when that offer is no longer open.
    async fn accept_offer(&self, ctx: &Context<'_>, input: OfferReplyInput) -> Result<GamePayload> {
        reply(ctx, input, Action::AcceptOffer).await
    }

    /// Declines the opponent's offer, or withdraws one's own.
    async fn dismiss_offer(
        &self,
        ctx: &Context<'_>,
        input: OfferReplyInput,
    ) -> Result<GamePayload> {
        reply(ctx, input, Action::DismissOffer).await
    }

    /// Wins a live game whose other player has been disconnected on their own turn, for 30 seconds to 5
    /// minutes as the clock is longer. `gameAudience` has the countdown.
    async fn claim_win(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::ClaimWin).await
    }

    /// Aborts a game that the viewer is invited to.
    async fn decline_invitation(&self, ctx: &Context<'_>, input: GameInput) -> Result<GamePayload> {
        act(ctx, input, Action::DeclineInvitation).await
    }
}

async fn send(app: &Arc<App>, game: GameInput, command: Command) -> Result<GameView, Error> {
    let id = parse_id(&game.game_id, reasons::GAME_NOT_FOUND)?;
    app.games.command(id, command, game.idempotency_key.as_deref()).await
}

async fn act(ctx: &Context<'_>, game: GameInput, action: Action) -> Result<GamePayload> {
    let command = Command::new(ctx.player_in(accounts::Scope::Play)?, action);
    GamePayload::of(send(ctx.app(), game, command).await, GamePayload::new)
}

async fn reply(
    ctx: &Context<'_>,
    input: OfferReplyInput,
    action: fn(Version) -> Action,
) -> Result<GamePayload> {
    let OfferReplyInput { game_id, offer_version, idempotency_key } = input;
    act(ctx, GameInput { game_id, idempotency_key }, action(Version(offer_version))).await
}

payloads! {
    /// The result of a command to a game.
    GamePayload {
        /// The game once the command is safely stored. Null when it was refused.
        game: Game,
    }
}

impl GamePayload {
    pub fn new(game: impl Into<Game>) -> Self {
        Self { game: Some(game.into()), ..Self::default() }
    }
}

#[derive(Default)]
pub struct GameQueries;

#[Object]
impl GameQueries {
    /// Null when there is no such game, or the viewer may not see it.
    async fn game(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game's id.")] id: ID,
    ) -> Option<Result<Game>> {
        nullable(ctx.app().games.game(id.parse().ok()?, ctx.viewer()).await)
    }

    /// The public games, and those that the viewer sits in or is invited to. Without
    /// a `playerId`, the games of players whom the viewer has blocked are left out.
    async fn games(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "In what order.", default_with = "GameOrder::Newest")] order_by: GameOrder,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<GameConnection> {
        GameConnection::find(ctx, filter.unwrap_or_default(), order_by, page(ctx, first, after)?)
            .await
    }

    /// The server's time, to show clocks by whatever the device's own time says.
    async fn server_time(&self, ctx: &Context<'_>) -> DateTime {
        DateTime(ctx.app().platform.now())
    }
}

#[derive(Default)]
pub struct GameSubscriptions;

#[Subscription]
impl GameSubscriptions {
    /// Every event after `afterVersion`: stored ones, then live ones, each once, in
    /// order, with no gap. It stays open after the game ends. Watching a public game
    /// needs no account.
    async fn game_events(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game to follow.")] game_id: ID,
        #[graphql(desc = "The last version already seen.", default = 0)] after_version: i32,
    ) -> Result<impl Stream<Item = Result<Planned<SharedEvent>>> + use<>> {
        let id = parse_id(&game_id, reasons::GAME_NOT_FOUND)?;
        let events = ctx.app().games.watch(id, Version(after_version), ctx.viewer()).await?;
        Ok(converted(events))
    }

    /// The game now, and again after each change. Changes that come together are sent as one. A client
    /// with a normalised cache needs nothing else to keep a game current.
    async fn game(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game to follow.")] id: ID,
    ) -> Result<impl Stream<Item = Result<Planned<Game>>> + use<>> {
        let id = parse_id(&id, reasons::GAME_NOT_FOUND)?;
        Ok(converted(ctx.app().games.clone().watch_game(id, ctx.viewer()).await?))
    }

    /// A game's spectators and disconnected players: now, and whenever they change.
    async fn game_audience(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The game to follow.")] game_id: ID,
    ) -> Result<impl Stream<Item = Result<Planned<GameAudience>>> + use<>> {
        let id = parse_id(&game_id, reasons::GAME_NOT_FOUND)?;
        Ok(converted(ctx.app().games.clone().watch_audience(id, ctx.viewer())))
    }
}
