//! Games in which two players place pieces on a grid, and nothing is hidden.

use std::fmt::Display;

use crate::kind::Played;
use crate::line::Piece;
use crate::{
    Area, BySeat, Capabilities, Cell, Event, Kind, MINUTE, Move, MoveKind, Outcome, PlayerId,
    Position, Refusal, Rules, Seat, reasons, record,
};

/// A board that is a whole game on its own, so that it can be played on one device, replayed and
/// analysed. [`Position`] dereferences to it.
///
/// Methods that need `Self: Sized` stay out of the vtable, so pages that do not call them do not
/// download them.
pub trait PieceGame {
    type Rules: Copy + Display
    where
        Self: Sized;

    /// The whole board.
    fn area(&self) -> Area;

    /// Row by row.
    fn cells(&self) -> &[Option<Seat>];

    /// `None` where the cell is empty or off the board.
    fn at(&self, cell: Cell) -> Option<Seat>;

    /// The pieces played, oldest first, without those that the position began with.
    fn history(&self) -> &[Piece];

    /// Who moves next, or would if the game were not over.
    fn side_to_move(&self) -> Seat;

    fn outcome(&self) -> Option<&Outcome>;

    /// For an ending that no move caused, such as a resignation.
    fn set_outcome(&mut self, outcome: Option<Outcome>);

    /// Each side's points, in a game that counts them.
    fn score(&self) -> Option<BySeat<u32>> {
        None
    }

    /// Where the next piece may land, each cell once, row by row.
    fn playable_cells(&self) -> Vec<Cell>;

    /// The piece that a move would add, or why it cannot be made.
    fn landing(&self, play: &Move) -> Result<Piece, Refusal>;

    /// How the game ends if a piece from [`Self::landing`] is added.
    fn outcome_after(&self, piece: Piece) -> Option<Outcome>
    where
        Self: Sized;

    /// Makes a move for the side whose turn it is.
    fn play(&mut self, play: &Move) -> Result<Piece, Refusal>;

    /// Takes back the last piece of the history.
    fn undo(&mut self) -> Option<Piece>;

    /// Reads a move as people type it.
    fn read_move(&self, typed: &str) -> Result<Move, Refusal>;

    /// The move that played `piece`, in the form that [`Self::read_move`] reads.
    fn write_move(&self, piece: Piece) -> String;

    /// The moves in one word of move text, which may be a whole game.
    fn split_moves<'a>(&self, word: &'a str) -> Vec<&'a str>;

    /// Joins written moves for [`Kind::move_text`].
    fn join_moves(moves: &[String]) -> Vec<String>
    where
        Self: Sized,
    {
        record::numbered(moves)
    }

    /// The position without its history, to hand from a page to its worker. It is never stored.
    fn pack(&self) -> Vec<u8>
    where
        Self: Sized;

    fn unpack(bytes: &[u8]) -> Option<Self>
    where
        Self: Sized;
}

impl Position {
    /// The position after `moves`. A refusal has the number of the move at fault as `move`.
    pub fn after(rules: &Rules, moves: &[Move]) -> Result<Self, Refusal> {
        let mut position = Self::new(rules).ok_or(reasons::NEEDS_LINE_GAME)?;
        for (play, number) in moves.iter().zip(1..) {
            position.play(play).map_err(|refusal| refusal.with("move", number))?;
        }
        Ok(position)
    }

    /// The position when the history had `count` pieces.
    #[must_use]
    pub fn after_moves(&self, count: usize) -> Self {
        let mut earlier = self.clone();
        earlier.rewind(count);
        earlier
    }

    /// The position without an ending that no move caused.
    #[must_use]
    pub fn as_played(&self) -> Self {
        let mut played = self.clone();
        let on_board = self.outcome().filter(|it| it.reason.is_on_board());
        played.set_outcome(on_board.map(|it| Outcome { charged_to: None, ..it.clone() }));
        played
    }
}

impl dyn PieceGame {
    /// `None` once the game is over.
    pub fn turn(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.side_to_move())
    }

    /// The player whom the last move left without a move, so that their turn was skipped.
    pub fn passed(&self) -> Option<Seat> {
        let mover = self.history().last()?.seat;
        (self.turn() == Some(mover)).then(|| mover.other())
    }

    /// How many moves must be taken back to undo the last one of `seat`.
    pub fn moves_since(&self, seat: Seat) -> Option<usize> {
        Some(1 + self.history().iter().rev().position(|piece| piece.seat == seat)?)
    }

    /// Takes moves back until the history has at most `count`.
    pub fn rewind(&mut self, count: usize) {
        while self.history().len() > count {
            self.undo();
        }
    }
}

impl<G: PieceGame + 'static> Kind for G {
    type Rules = G::Rules;

    fn capabilities() -> Capabilities {
        Capabilities {
            seats: &Seat::BOTH,
            clocks: true,
            ratings: true,
            computer: true,
            takebacks: true,
            analysis: true,
            seat_takeover: true,
            reset: false,
            hidden_information: false,
            unbounded: false,
            first_move_time: MINUTE,
        }
    }

    fn turn(&self) -> Option<Seat> {
        <dyn PieceGame>::turn(self)
    }

    fn has_moved(&self, seat: Seat) -> bool {
        self.history().iter().any(|piece| piece.seat == seat)
    }

    fn takeback_length(&self, seat: Seat) -> Option<usize> {
        <dyn PieceGame>::moves_since(self, seat)
    }

    fn move_kind(&self) -> MoveKind {
        MoveKind::Place
    }

    fn legal_cells(&self) -> Vec<Cell> {
        self.playable_cells()
    }

    fn decide(&self, _: Seat, _: PlayerId, play: &Move) -> Result<Played, Refusal> {
        let piece = self.landing(play)?;
        Ok((Event::PiecePlayed(piece), self.outcome_after(piece)))
    }

    fn evolve(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::PiecePlayed(piece) => {
                // Move text records a stacked piece by its side, so the side must lead to the cell.
                let stack = |side| Move::Stack { row: piece.cell.row, side };
                let played = self.play(&piece.side.map_or(Move::Place(piece.cell), stack)).ok()?;
                if (played.seat, played.cell) != (piece.seat, piece.cell) {
                    self.undo();
                    return None;
                }
            }
            Event::MovesTakenBack { count, .. } => {
                let kept = self.history().len().checked_sub(usize::from(*count))?;
                <dyn PieceGame>::rewind(self, kept);
            }
            Event::GameFinished { outcome, .. } => self.set_outcome(Some(outcome.clone())),
            other if other.is_move() => return None,
            _ => {}
        }
        Some(())
    }

    fn move_text(&self) -> Vec<String> {
        G::join_moves(&self.history().iter().map(|&it| self.write_move(it)).collect::<Vec<_>>())
    }
}
