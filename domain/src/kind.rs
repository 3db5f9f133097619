//! All that differs between kinds of game.

use std::fmt::Display;

use crate::duel::Fleet;
use crate::{BySeat, Cell, Event, Millis, Move, Outcome, PlayerId, Refusal, Seat, Ship};

/// Implemented by each kind's board. [`crate::Board`] dereferences to it.
///
/// A game in which pieces are placed in the open implements [`crate::PieceGame`], which gives it
/// this trait.
pub trait Kind {
    /// They display as in the `Rules` tag of move text.
    type Rules: Display
    where
        Self: Sized;

    fn capabilities() -> Capabilities
    where
        Self: Sized;

    /// The ships that the rules themselves list, which can make a game's first event large.
    fn listed_ships(_: &Self::Rules) -> &[Ship]
    where
        Self: Sized,
    {
        &[]
    }

    /// `None` when it is nobody's turn in particular. Turns need not alternate.
    fn turn(&self) -> Option<Seat>;

    /// Whether the game cannot go on until `seat` moves.
    fn awaits(&self, seat: Seat) -> bool {
        self.turn() == Some(seat)
    }

    fn has_moved(&self, seat: Seat) -> bool;

    /// Whether two players have each made a move.
    fn is_under_way(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.has_moved(seat))
    }

    /// How many moves must be taken back to undo the last one of `seat`, if that is possible.
    fn takeback_length(&self, _: Seat) -> Option<usize> {
        None
    }

    fn move_kind(&self) -> MoveKind;

    /// Where the next move may be made, row by row. Empty if that move is not made on one cell.
    fn legal_cells(&self) -> Vec<Cell>;

    /// The event for a move, and the outcome if the move ends the game.
    fn decide(&self, seat: Seat, player: PlayerId, play: &Move) -> Result<Played, Refusal>;

    /// `None`, with the board unchanged, when the event cannot have happened here.
    fn evolve(&mut self, event: &Event) -> Option<()>;

    /// The moves as move text, in parts that a line break must not split.
    fn move_text(&self) -> Vec<String>;

    /// What the end of the game reveals.
    fn secrets(&self) -> Option<BySeat<Option<Fleet>>> {
        None
    }

    /// Whether `player` may be shown more than a spectator.
    fn has_secret_of(&self, _: PlayerId) -> bool {
        false
    }

    /// Removes what the viewer may not see.
    fn hide_from(&mut self, _: Option<PlayerId>) {}

    /// All that has changed since the start, for a board whose game has no end. Anyone may see it.
    fn save(&self) -> Option<Vec<u64>> {
        None
    }

    /// Takes on what [`Self::save`] gave. `None` if that cannot be this board's.
    fn restore(&mut self, _: &[u64]) -> Option<()> {
        None
    }
}

pub(crate) type Played = (Event, Option<Outcome>);

/// What a kind of game supports and needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Capabilities {
    pub seats: &'static [Seat],
    pub clocks: bool,
    pub ratings: bool,
    pub computer: bool,
    pub takebacks: bool,
    /// The engine's analysis, the opening explorer and import.
    pub analysis: bool,
    /// A player who leaves a casual game without a clock frees the seat for someone else.
    pub seat_takeover: bool,
    /// The board can be cleared in mid-game.
    pub reset: bool,
    /// Some events hold what only one player may see.
    pub hidden_information: bool,
    /// No move and no deadline ends the game, so its stream can grow without limit.
    pub unbounded: bool,
    /// How long each player of a live game has for their first move.
    pub first_move_time: Millis,
}

/// The kind of [`Move`] that a board is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoveKind {
    Place,
    PlaceFleet,
    Fire,
    Mark,
}
