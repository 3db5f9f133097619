//! The mutation for each of the domain's commands.

use domain::{Action, Cell, GameId, Move, ShipDraft, Version, reasons};
use serde::Deserialize;

use crate::api::{self, Failure, Request, operation, session::Session, wire::*};

/// The reply to a command that was executed.
#[derive(Deserialize)]
pub struct Receipt {
    result: Payload,
}

#[derive(Deserialize)]
struct Payload {
    game: Option<Stored>,
}

#[derive(Deserialize)]
pub struct Stored {
    pub id: GameId,
    pub version: Version,
}

impl Receipt {
    pub fn game(self) -> Option<Stored> {
        self.result.game
    }
}

operation!(MakeMove, "queries/make-move.graphql" => Receipt);
operation!(JoinGame, "queries/game-commands.graphql" => Receipt);
operation!(DeclineInvitation, "queries/game-commands.graphql" => Receipt);
operation!(LeaveGame, "queries/game-commands.graphql" => Receipt);
operation!(Resign, "queries/game-commands.graphql" => Receipt);
operation!(ResetBoard, "queries/game-commands.graphql" => Receipt);
operation!(ClaimWin, "queries/game-commands.graphql" => Receipt);
operation!(MakeOffer, "queries/game-commands.graphql" => Receipt);
operation!(AcceptOffer, "queries/game-commands.graphql" => Receipt);
operation!(DismissOffer, "queries/game-commands.graphql" => Receipt);

/// Takes the free seat, as a new guest if nobody is signed in.
pub async fn join(session: &Session, game: GameId) -> Result<(), Failure> {
    session.ensure_player().await?;
    match send_alone(game, &Action::Join).await {
        // The reply to an earlier press was lost.
        Err(failure) if failure.is(reasons::ALREADY_SEATED) => Ok(()),
        result => result,
    }
}

pub async fn decline(game: GameId) -> Result<(), Failure> {
    send_alone(game, &Action::DeclineInvitation).await
}

/// For a command from someone without a seat, who has no queue for it to wait in.
async fn send_alone(game: GameId, action: &Action) -> Result<(), Failure> {
    api::send(&request(game, action, None, api::idempotency_key())).await
}

pub fn request(game: GameId, action: &Action, expected: Option<Version>, key: String) -> Request {
    let (game_id, idempotency_key) = (game.to_string(), Some(key));
    // Each operation has its own copy of the input types.
    macro_rules! request {
        ($operation:ident, $module:ident::$input:ident $(, $field:ident: $value:expr)*) => {{
            let input = $module::$input { game_id, idempotency_key $(, $field: $value)* };
            Request::new::<$operation>($module::Variables { input })
        }};
    }
    match action {
        Action::Play(play) => request!(
            MakeMove,
            make_move::MakeMoveInput,
            move_: move_input(play),
            expected_version: expected.map(|version| version.0.into())
        ),
        Action::Join => request!(JoinGame, join_game::GameInput),
        Action::DeclineInvitation => request!(DeclineInvitation, decline_invitation::GameInput),
        Action::Leave => request!(LeaveGame, leave_game::GameInput),
        Action::Resign => request!(Resign, resign::GameInput),
        Action::ResetBoard => request!(ResetBoard, reset_board::GameInput),
        Action::ClaimWin => request!(ClaimWin, claim_win::GameInput),
        &Action::Offer(kind) => request!(MakeOffer, make_offer::OfferInput, kind: kind.into()),
        Action::AcceptOffer(offer) => {
            request!(AcceptOffer, accept_offer::OfferReplyInput, offer_version: offer.0.into())
        }
        Action::DismissOffer(offer) => {
            request!(DismissOffer, dismiss_offer::OfferReplyInput, offer_version: offer.0.into())
        }
    }
}

fn move_input(play: &Move) -> make_move::MoveInput {
    use make_move::{CellInput, MoveInput, ShipInput, StackInput};
    let cell = |cell: &Cell| CellInput { row: cell.row.into(), column: cell.column.into() };
    let ship = |ship: &ShipDraft| ShipInput {
        name: ship.name.clone(),
        cells: ship.cells.iter().map(cell).collect(),
    };
    match play {
        Move::Place(at) => MoveInput::Place(cell(at)),
        &Move::Stack { row, side } => {
            MoveInput::Stack(StackInput { row: row.into(), side: side.into() })
        }
        &Move::Drop(column) => MoveInput::Drop(column.into()),
        Move::PlaceFleet(ships) => MoveInput::PlaceFleet(ships.iter().map(ship).collect()),
        Move::Fire(at) => MoveInput::Fire(cell(at)),
        Move::Mark(at) => MoveInput::Mark(cell(at)),
    }
}
