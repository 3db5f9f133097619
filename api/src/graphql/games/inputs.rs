//! Inputs about games.

use async_graphql::{Enum, ID, InputObject};
use domain::{Computer, Refusal, reasons};

use super::{MoveInput, OfferKind, RulesInput, Seat, Visibility};
use crate::games;
use crate::games::NewGame;
use crate::graphql::fault::Result;

/// A new game.
#[derive(InputObject)]
pub struct CreateGameInput {
    /// What to play.
    rules: RulesInput,
    /// A random, readable name when left out.
    name: Option<String>,
    /// Sending the same input under it again gives the same game.
    idempotency_key: Option<String>,
    /// No clock when left out.
    time_control: Option<TimeControlInput>,
    /// Needs a preset and two signed-up players.
    #[graphql(default = false)]
    rated: bool,
    /// Only in casual line games and Reversi. Otherwise moves are final.
    #[graphql(default = false)]
    allow_takebacks: bool,
    /// Who can find and see it.
    #[graphql(default_with = "Visibility::Public")]
    visibility: Visibility,
    /// A username. Only that player may take the free seat.
    invite: Option<String>,
    /// 1 (a beginner can win) to 8 (full strength). The computer takes the SECOND seat unless
    /// `computerSeat` says otherwise.
    computer_level: Option<i32>,
    /// The computer's seat. The creator takes the other.
    computer_seat: Option<Seat>,
    /// The creator's seat. FIRST when left out. `computerSeat` goes before it.
    seat: Option<SeatChoice>,
}

/// Which seat the creator of a game takes.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "games::SeatChoice")]
pub enum SeatChoice {
    /// They move first.
    First,
    /// Their opponent moves first.
    Second,
    /// The server tosses a coin.
    Random,
}

impl CreateGameInput {
    /// The game, and the idempotency key.
    pub fn parse(self) -> Result<(NewGame, Option<String>), Refusal> {
        let Self { name, rated, allow_takebacks, invite, .. } = self;
        let (rules, preset) = self.rules.parse()?;
        let (time_control, visibility) =
            (parse_time_control(self.time_control)?, self.visibility.into());
        let computer = match (self.computer_level, self.computer_seat) {
            (Some(level), seat) => Some(Computer::new(seat.unwrap_or(Seat::Second).into(), level)?),
            (None, Some(_)) => {
                return Err(Refusal::from(reasons::COMPUTER_SEAT).within("computerLevel"));
            }
            (None, None) => None,
        };
        let game = NewGame {
            rules,
            preset,
            name,
            time_control,
            rated,
            allow_takebacks,
            visibility,
            invite,
            computer,
            seat: self.seat.filter(|_| self.computer_seat.is_none()).map(Into::into),
        };
        Ok((game, self.idempotency_key))
    }
}

/// The time that each player gets.
#[derive(InputObject)]
pub struct TimeControlInput {
    /// From 1 second to 14 days. Increments never raise a clock past 14 days.
    initial_seconds: i32,
    /// Added after each move.
    #[graphql(default = 0)]
    increment_seconds: i32,
}

impl TimeControlInput {
    pub fn parse(&self) -> Result<domain::TimeControl, Refusal> {
        let control = domain::TimeControl::new(self.initial_seconds, self.increment_seconds);
        control.map_err(|refusal| refusal.within("timeControl"))
    }
}

pub fn parse_time_control(
    input: Option<TimeControlInput>,
) -> Result<Option<domain::TimeControl>, Refusal> {
    input.map(|it| it.parse()).transpose()
}

/// Names the game that a command is for.
#[derive(InputObject)]
pub struct GameInput {
    /// The game.
    pub game_id: ID,
    /// Sending the same command under it again succeeds and appends nothing.
    pub idempotency_key: Option<String>,
}

/// A move, and the game to make it in.
#[derive(InputObject)]
pub struct MakeMoveInput {
    /// The game.
    pub game_id: ID,
    /// The move.
    #[graphql(name = "move")]
    pub play: MoveInput,
    /// The version that the mover saw. STALE when a piece, shot, takeback or reset has come since,
    /// and for no other event.
    pub expected_version: Option<i32>,
    /// Sending the same command under it again succeeds and appends nothing.
    pub idempotency_key: Option<String>,
}

/// A proposal to the opponent.
#[derive(InputObject)]
pub struct OfferInput {
    /// The game.
    pub game_id: ID,
    /// What to propose.
    pub kind: OfferKind,
    /// Sending the same command under it again succeeds and appends nothing.
    pub idempotency_key: Option<String>,
}

/// Names an open offer.
#[derive(InputObject)]
pub struct OfferReplyInput {
    /// The game.
    pub game_id: ID,
    /// The offer's `version`.
    pub offer_version: i32,
    /// Sending the same command under it again succeeds and appends nothing.
    pub idempotency_key: Option<String>,
}
