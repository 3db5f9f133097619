//! Mutations of games, and of the queue that leads to one.

use std::sync::Arc;

use async_graphql::{Context, Object};
use domain::{Action, Command, Version, reasons};

use crate::accounts::Scope;
use crate::app::App;
use crate::error::Error;
use crate::games::GameView;
use crate::graphql::caller::{Caller, Surroundings};
use crate::graphql::fault::Result;
use crate::graphql::inputs::{
    CreateGameInput, GameInput, MakeMoveInput, OfferInput, OfferReplyInput, SeekGameInput, parse_id,
};
use crate::graphql::types::{GamePayload, Payload, SeekPayload};

#[derive(Default)]
pub struct GameMutations;

async fn send(app: &Arc<App>, game: GameInput, command: Command) -> Result<GameView, Error> {
    let id = parse_id(&game.game_id, reasons::GAME_NOT_FOUND)?;
    app.command(id, command, game.idempotency_key.as_deref()).await
}

pub async fn play(
    app: &Arc<App>,
    caller: &Caller,
    input: MakeMoveInput,
) -> Result<GameView, Error> {
    let MakeMoveInput { game_id, play, expected_version, idempotency_key } = input;
    let command = Command {
        player: caller.player_in(Scope::Play)?,
        action: Action::Play(play.into()),
        expected_version: expected_version.map(Version),
    };
    send(app, GameInput { game_id, idempotency_key }, command).await
}

async fn act(ctx: &Context<'_>, game: GameInput, action: Action) -> Result<GamePayload> {
    let command = Command::new(ctx.player_in(Scope::Play)?, action);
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

#[Object]
impl GameMutations {
    /// The creator takes the FIRST seat, unless the input gives it to the computer.
    async fn create_game(&self, ctx: &Context<'_>, input: CreateGameInput) -> Result<GamePayload> {
        let creator = ctx.player_in(Scope::Play)?;
        let result = async {
            let (game, key) = input.parse()?;
            ctx.app().create_game(creator, game, key.as_deref()).await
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
        GamePayload::of(play(ctx.app(), ctx.caller(), input).await, GamePayload::new)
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

    /// Joins the queue for quick pairing, in place of any earlier seek. The `agenda` subscription
    /// tells when the game begins. Bots are paired only with bots.
    async fn seek_game(&self, ctx: &Context<'_>, input: SeekGameInput) -> Result<SeekPayload> {
        let player = ctx.player_in(Scope::Play)?;
        SeekPayload::of(
            async { ctx.app().seek(player, input.parse()?).await }.await,
            SeekPayload::new,
        )
    }

    /// Leaves the queue. If that comes too late, the reply has the seek with its game.
    async fn cancel_seek(&self, ctx: &Context<'_>) -> Result<SeekPayload> {
        SeekPayload::of(ctx.app().cancel_seek(ctx.player_in(Scope::Play)?).await, SeekPayload::new)
    }
}
