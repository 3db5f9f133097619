//! The one interface that every kind of game offers. A new game is one arm in each match.

use serde::{Deserialize, Serialize};

use crate::duel::{DuelBoard, Fleet};
use crate::line::{LineBoard, Side};
use crate::marking::MarkingBoard;
use crate::{BySeat, Cell, Event, Outcome, PlayerId, Refusal, Rules, Seat, ShipDraft, reasons};

/// Cheap to clone at any size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Board {
    Line(LineBoard),
    Duel(DuelBoard),
    Marking(MarkingBoard),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Names the landing cell, under any placement.
    Place(Cell),
    Stack {
        row: i32,
        side: Side,
    },
    /// A column.
    Drop(i32),
    PlaceFleet(Vec<ShipDraft>),
    Fire(Cell),
    /// Cycles a cell of a marking board.
    Mark(Cell),
}

impl Board {
    pub fn new(rules: &Rules) -> Self {
        match rules {
            Rules::Line(rules) => Self::Line(LineBoard::new(*rules)),
            Rules::Duel(rules) => Self::Duel(DuelBoard::new(rules.clone())),
            Rules::Marking(rules) => Self::Marking(MarkingBoard::new(rules.clone())),
        }
    }

    /// `None` when it is nobody's turn in particular.
    pub fn turn(&self) -> Option<Seat> {
        match self {
            Self::Line(board) => board.turn(),
            Self::Duel(board) => board.turn(),
            Self::Marking(_) => None,
        }
    }

    /// Whether the game cannot go on until `seat` moves.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self {
            Self::Duel(board) if !board.waters(seat).is_fleet_placed() => true,
            _ => self.turn() == Some(seat),
        }
    }

    /// Whether two players have each made a move.
    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Line(board) => board.piece_count() >= 2,
            Self::Duel(board) => board.has_both_fleets(),
            Self::Marking(_) => false,
        }
    }

    /// The event for a move, and the outcome if the move ends the game.
    pub(crate) fn decide(
        &self,
        seat: Seat,
        player: PlayerId,
        play: &Move,
    ) -> Result<(Event, Option<Outcome>), Refusal> {
        reasons::NOT_YOUR_TURN.when(self.turn() == Some(seat.other()))?;
        let decision = match self {
            Self::Line(board) => board.decide(play),
            Self::Duel(board) => board.decide(seat, player, play),
            Self::Marking(board) => board.decide(play).map(|event| (event, None)),
        };
        decision.map_err(|refusal| refusal.within("move"))
    }

    /// `None`, with the board unchanged, when the event cannot have happened here.
    pub(crate) fn evolve(&mut self, event: &Event) -> Option<()> {
        match self {
            Self::Line(board) => board.evolve(event),
            Self::Duel(board) => board.evolve(event),
            Self::Marking(board) => board.evolve(event),
        }
    }

    /// What the end of the game reveals.
    pub(crate) fn secrets(&self) -> Option<BySeat<Option<Fleet>>> {
        match self {
            Self::Duel(board) => Some(board.fleets()),
            Self::Line(_) | Self::Marking(_) => None,
        }
    }

    pub(crate) fn hide_from(&mut self, viewer: Option<PlayerId>) {
        match self {
            Self::Duel(board) => board.hide_from(viewer),
            Self::Line(_) | Self::Marking(_) => {}
        }
    }
}

/// Refuses a cell that is not on a board of this size.
pub(crate) fn check_on_board(cell: Cell, rows: i32, columns: i32) -> Result<(), Refusal> {
    if cell.is_within(rows, columns) {
        return Ok(());
    }
    Err(reasons::OFF_BOARD.at(cell).with("lastRow", rows - 1).with("lastColumn", columns - 1))
}
