//! Reversi: a disc turns over those that it outflanks, and a player who cannot move is passed over.

mod discs;

use std::cmp::Ordering;
use std::fmt;

pub use discs::{Discs, Squares, cell_of, each, square_of};
use inherent::inherent;
use serde::{Deserialize, Serialize};

use crate::line::Piece;
use crate::{
    Area, BySeat, Cell, Move, Outcome, OutcomeReason, PieceGame, Refusal, Seat, reasons, text,
};

/// Cells a side.
pub const SIZE: i32 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReversiRules {}

impl fmt::Display for ReversiRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("reversi")
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReversiBoard {
    discs: Discs,
    side_to_move: Seat,
    /// The same as `discs`, in the form that [`PieceGame::cells`] lends.
    cells: [Option<Seat>; 64],
    history: Vec<Piece>,
    /// The position before each move of the history.
    earlier: Vec<Discs>,
    outcome: Option<Outcome>,
}

impl ReversiBoard {
    pub fn new(_: ReversiRules) -> Self {
        Self::starting_at(Discs::START, Seat::First)
    }

    fn starting_at(discs: Discs, side_to_move: Seat) -> Self {
        let (history, earlier, cells) = (Vec::new(), Vec::new(), [None; 64]);
        let mut board = Self { discs, side_to_move, cells, history, earlier, outcome: None };
        board.set(discs, side_to_move);
        board
    }

    pub const fn rules(&self) -> ReversiRules {
        ReversiRules {}
    }

    /// As the side to move sees them.
    pub const fn discs(&self) -> Discs {
        self.discs
    }

    /// The discs that the last move turned over.
    pub fn last_flips(&self) -> Squares {
        let last = self.earlier.last().zip(self.history.last());
        last.map_or(0, |(before, piece)| before.flips(square_of(piece.cell)))
    }

    fn set(&mut self, discs: Discs, side_to_move: Seat) {
        (self.discs, self.side_to_move) = (discs, side_to_move);
        self.cells = std::array::from_fn(|index| {
            let owner = |squares: Squares, seat| (squares >> index & 1 == 1).then_some(seat);
            owner(discs.own, side_to_move).or(owner(discs.other, side_to_move.other()))
        });
        self.outcome = ending(discs, side_to_move);
    }
}

fn ending(discs: Discs, side_to_move: Seat) -> Option<Outcome> {
    let is_over = discs.moves() == 0 && discs.passed().moves() == 0;
    is_over.then(|| match discs.lead().cmp(&0) {
        Ordering::Greater => Outcome::won(side_to_move, OutcomeReason::PieceCount),
        Ordering::Less => Outcome::won(side_to_move.other(), OutcomeReason::PieceCount),
        Ordering::Equal => Outcome::without_winner(OutcomeReason::PieceCount),
    })
}

#[inherent]
impl PieceGame for ReversiBoard {
    type Rules = ReversiRules;

    pub fn area(&self) -> Area {
        Area::whole(SIZE, SIZE)
    }

    pub fn cells(&self) -> &[Option<Seat>] {
        &self.cells
    }

    pub fn at(&self, cell: Cell) -> Option<Seat> {
        *self.cells.get(square_of(cell).trailing_zeros() as usize)?
    }

    pub fn history(&self) -> &[Piece] {
        &self.history
    }

    pub fn side_to_move(&self) -> Seat {
        self.side_to_move
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.outcome = outcome;
    }

    pub fn score(&self) -> Option<BySeat<u32>> {
        let count = |seat| self.cells.iter().filter(|&&cell| cell == Some(seat)).count() as u32;
        Some(BySeat(Seat::BOTH.map(count)))
    }

    pub fn playable_cells(&self) -> Vec<Cell> {
        each(if self.outcome.is_none() { self.discs.moves() } else { 0 }).map(cell_of).collect()
    }

    pub fn landing(&self, play: &Move) -> Result<Piece, Refusal> {
        let seat = <dyn PieceGame>::turn(self).ok_or(reasons::GAME_OVER)?;
        let &Move::Place(cell) = play else {
            return Err(reasons::WRONG_KIND_OF_MOVE.with("moves", "place"));
        };
        cell.check_within(SIZE, SIZE)?;
        if self.at(cell).is_some() {
            return Err(reasons::CELL_TAKEN.at(cell));
        }
        if self.discs.flips(square_of(cell)) == 0 {
            return Err(reasons::NOTHING_TO_TURN.at(cell));
        }
        Ok(Piece { seat, cell, side: None })
    }

    pub fn outcome_after(&self, piece: Piece) -> Option<Outcome> {
        ending(self.discs.after(square_of(piece.cell)), piece.seat.other())
    }

    pub fn play(&mut self, play: &Move) -> Result<Piece, Refusal> {
        let piece = self.landing(play)?;
        let after = self.discs.after(square_of(piece.cell));
        self.earlier.push(self.discs);
        self.history.push(piece);
        if after.moves() == 0 && after.passed().moves() != 0 {
            self.set(after.passed(), piece.seat);
        } else {
            self.set(after, piece.seat.other());
        }
        Ok(piece)
    }

    pub fn undo(&mut self) -> Option<Piece> {
        let (piece, before) = (self.history.pop()?, self.earlier.pop()?);
        self.set(before, piece.seat);
        Some(piece)
    }

    pub fn read_move(&self, typed: &str) -> Result<Move, Refusal> {
        Cell::from_label(typed).map(Move::Place).ok_or_else(|| {
            reasons::MOVE_UNREADABLE.with("text", text::excerpt(typed.trim())).with("example", "f5")
        })
    }

    pub fn write_move(&self, piece: Piece) -> String {
        piece.cell.to_string()
    }

    /// A game is usually one word, `f5d6c3`. Passes follow from the position, so the marks that
    /// some programs write for them are dropped.
    pub fn split_moves<'a>(&self, word: &'a str) -> Vec<&'a str> {
        const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "-"];
        let (mut moves, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let starts =
                |it: &&str| rest.get(..it.len()).is_some_and(|s| s.eq_ignore_ascii_case(it));
            if let Some(pass) = PASSES.into_iter().find(starts) {
                rest = &rest[pass.len()..];
                continue;
            }
            let after = rest.trim_start_matches(|c: char| !c.is_numeric());
            let after = after.trim_start_matches(char::is_numeric);
            moves.push(&rest[..rest.len() - after.len()]);
            rest = after;
        }
        moves
    }

    pub fn join_moves(moves: &[String]) -> Vec<String> {
        (!moves.is_empty()).then(|| moves.concat()).into_iter().collect()
    }

    pub fn pack(&self) -> Vec<u8> {
        let Discs { own, other } = self.discs;
        [&own.to_le_bytes()[..], &other.to_le_bytes(), &[self.side_to_move as u8]].concat()
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (&[own, other], &[seat]) = bytes.as_chunks() else { return None };
        let discs = Discs { own: u64::from_le_bytes(own), other: u64::from_le_bytes(other) };
        let board = Self::starting_at(discs, *Seat::BOTH.get(usize::from(seat))?);
        let can_go_on = discs.moves() != 0 || board.outcome.is_some();
        (discs.own & discs.other == 0 && can_go_on).then_some(board)
    }
}
