//! The pieces on a line board, and the lines that they make.

use serde::{Deserialize, Serialize};

use super::{LineRules, Side};
use crate::{Cell, Event, Move, Outcome, OutcomeReason, Refusal, Seat};

const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A piece where it came to rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub seat: Seat,
    pub cell: Cell,
    /// The side that it came from, when pieces stack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
}

/// A position. On its own it is a whole game for two people at one screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineBoard {
    rules: LineRules,
    cells: Vec<Option<Seat>>,
    piece_count: usize,
    history: Vec<Piece>,
    pub(super) outcome: Option<Outcome>,
}

impl LineBoard {
    pub fn new(rules: LineRules) -> Self {
        let cells = vec![None; (rules.rows() * rules.columns()) as usize];
        Self { rules, cells, piece_count: 0, history: Vec::new(), outcome: None }
    }

    pub const fn rules(&self) -> LineRules {
        self.rules
    }

    /// Row by row.
    pub fn cells(&self) -> &[Option<Seat>] {
        &self.cells
    }

    /// `None` where the cell is empty or off the board.
    pub fn at(&self, cell: Cell) -> Option<Seat> {
        if self.rules.contains(cell) { self.cells[self.index(cell)] } else { None }
    }

    pub const fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// The pieces played, oldest first. Those of [`Self::from_position`] are not among them.
    pub fn history(&self) -> &[Piece] {
        &self.history
    }

    /// `None` once the game is over.
    pub fn turn(&self) -> Option<Seat> {
        self.outcome.is_none().then_some(Seat::after(self.piece_count))
    }

    pub const fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Makes a move for the side whose turn it is.
    pub fn play(&mut self, play: &Move) -> Result<Piece, Refusal> {
        let piece = self.landing(play)?;
        self.add(piece);
        Ok(piece)
    }

    /// Takes back the last piece of the history.
    pub fn undo(&mut self) -> Option<Piece> {
        let piece = self.history.pop()?;
        self.set(piece.cell, None);
        self.outcome = None;
        Some(piece)
    }

    /// The position when the history had `count` pieces.
    #[must_use]
    pub fn after_moves(&self, count: usize) -> Self {
        let mut earlier = self.clone();
        while earlier.history.len() > count {
            earlier.undo();
        }
        earlier
    }

    /// The board without an ending that came from off it, such as a resignation.
    #[must_use]
    pub fn as_played(&self) -> Self {
        let is_on_board = |outcome: &Outcome| {
            matches!(outcome.reason, OutcomeReason::Line | OutcomeReason::BoardFull)
        };
        Self { outcome: self.outcome.clone().filter(is_on_board), ..self.clone() }
    }

    /// The two ends of each winning line, for drawing it.
    pub fn winning_lines(&self) -> Vec<(Cell, Cell)> {
        let cells = self.outcome.iter().flat_map(|outcome| &outcome.winning_cells);
        let mut lines: Vec<_> = cells
            .filter_map(|&cell| Some(self.lines_through(cell, self.at(cell)?)))
            .flatten()
            .map(|line| (line[0], line[line.len() - 1]))
            .collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    pub(crate) fn decide(&self, play: &Move) -> Result<(Event, Option<Outcome>), Refusal> {
        let piece = self.landing(play)?;
        Ok((Event::PiecePlayed(piece), self.outcome_after(piece)))
    }

    pub(crate) fn evolve(&mut self, event: &Event) -> Option<()> {
        match event {
            Event::PiecePlayed(piece) => {
                // By its side, which a game is written down with, and so must lead to its cell.
                let stack = |side| Move::Stack { row: piece.cell.row, side };
                let due = self.landing(&piece.side.map_or(Move::Place(piece.cell), stack)).ok();
                self.add(due.filter(|due| (due.seat, due.cell) == (piece.seat, piece.cell))?);
            }
            Event::MovesTakenBack { count, .. } => {
                let kept = self.history.len().checked_sub(usize::from(*count))?;
                while self.history.len() > kept {
                    self.undo();
                }
            }
            Event::GameFinished { outcome, .. } => self.outcome = Some(outcome.clone()),
            other if other.is_move() => return None,
            _ => {}
        }
        Some(())
    }

    fn add(&mut self, piece: Piece) {
        self.outcome = self.outcome_after(piece);
        self.set(piece.cell, Some(piece.seat));
        self.history.push(piece);
    }

    pub(super) fn set(&mut self, cell: Cell, content: Option<Seat>) {
        let index = self.index(cell);
        let before = std::mem::replace(&mut self.cells[index], content);
        self.piece_count += usize::from(content.is_some());
        self.piece_count -= usize::from(before.is_some());
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row * self.rules.columns() + cell.column) as usize
    }

    /// How the game ends if `piece` is added to its empty cell.
    pub(super) fn outcome_after(&self, piece: Piece) -> Option<Outcome> {
        let mut winning_cells: Vec<_> =
            self.lines_through(piece.cell, piece.seat).flatten().collect();
        if winning_cells.is_empty() {
            let fills_board = self.piece_count + 1 == self.cells.len();
            return fills_board.then(|| Outcome::without_winner(OutcomeReason::BoardFull));
        }
        winning_cells.sort_unstable();
        winning_cells.dedup();
        Some(Outcome { winning_cells, ..Outcome::won(piece.seat, OutcomeReason::Line) })
    }

    /// The winning lines that pass through `cell` when `seat` holds it.
    pub(super) fn lines_through(&self, cell: Cell, seat: Seat) -> impl Iterator<Item = Vec<Cell>> {
        DIRECTIONS.into_iter().filter_map(move |(down, right)| {
            let nth = |steps: i32| cell.step((down * steps, right * steps));
            let reach = |sign: i32| {
                (1..).take_while(|n| self.at(nth(sign * n)) == Some(seat)).count() as i32
            };
            let (behind, ahead) = (reach(-1), reach(1));
            (behind + 1 + ahead >= self.rules.in_a_row())
                .then(|| (-behind..=ahead).map(nth).collect())
        })
    }
}
