//! The pieces on a line board, and the lines that they make.

use inherent::inherent;
use serde::{Deserialize, Serialize};

use super::{LineRules, Placement, Side};
use crate::{Area, Cell, Move, Outcome, OutcomeReason, PieceGame, Refusal, Seat, reasons};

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineBoard {
    rules: LineRules,
    cells: Vec<Option<Seat>>,
    piece_count: usize,
    history: Vec<Piece>,
    outcome: Option<Outcome>,
}

impl LineBoard {
    pub fn new(rules: LineRules) -> Self {
        let cells = vec![None; (rules.rows() * rules.columns()) as usize];
        Self { rules, cells, piece_count: 0, history: Vec::new(), outcome: None }
    }

    pub const fn rules(&self) -> LineRules {
        self.rules
    }

    pub const fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// `None` once the game is over.
    pub fn turn(&self) -> Option<Seat> {
        <dyn PieceGame>::turn(self)
    }

    /// The position when the history had `count` pieces.
    #[must_use]
    pub fn after_moves(&self, count: usize) -> Self {
        let mut earlier = self.clone();
        <dyn PieceGame>::rewind(&mut earlier, count);
        earlier
    }

    /// The two ends of each winning line, for drawing it.
    pub fn winning_lines(&self) -> Vec<(Cell, Cell)> {
        let cells = self.outcome.iter().flat_map(|outcome| &outcome.winning_cells);
        let ends = |cell: Cell| {
            let lines = self.lines_through(cell, self.at(cell)?);
            Some(
                lines
                    .filter(move |line| line[0] == cell)
                    .map(move |line| (cell, line[line.len() - 1])),
            )
        };
        cells.copied().filter_map(ends).flatten().collect()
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

#[inherent]
impl PieceGame for LineBoard {
    type Rules = LineRules;

    pub fn area(&self) -> Area {
        Area::whole(self.rules.rows(), self.rules.columns())
    }

    pub fn cells(&self) -> &[Option<Seat>] {
        &self.cells
    }

    pub fn at(&self, cell: Cell) -> Option<Seat> {
        if self.rules.contains(cell) { self.cells[self.index(cell)] } else { None }
    }

    pub fn history(&self) -> &[Piece] {
        &self.history
    }

    pub fn side_to_move(&self) -> Seat {
        Seat::after(self.piece_count)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.outcome = outcome;
    }

    pub fn playable_cells(&self) -> Vec<Cell> {
        self.rules.cells().filter(|&cell| self.is_playable(cell)).collect()
    }

    pub fn landing(&self, play: &Move) -> Result<Piece, Refusal> {
        let seat = self.turn().ok_or(reasons::GAME_OVER)?;
        self.resting_place(play).map(|(cell, side)| Piece { seat, cell, side })
    }

    pub fn outcome_after(&self, piece: Piece) -> Option<Outcome> {
        let lines: Vec<_> = self.lines_through(piece.cell, piece.seat).flatten().collect();
        if lines.is_empty() {
            let fills_board = self.piece_count + 1 == self.cells.len();
            return fills_board.then(|| Outcome::without_winner(OutcomeReason::BoardFull));
        }
        let winning_cells = self.rules.cells().filter(|cell| lines.contains(cell)).collect();
        Some(Outcome { winning_cells, ..Outcome::won(piece.seat, OutcomeReason::Line) })
    }

    pub fn play(&mut self, play: &Move) -> Result<Piece, Refusal> {
        let piece = self.landing(play)?;
        self.outcome = self.outcome_after(piece);
        self.set(piece.cell, Some(piece.seat));
        self.history.push(piece);
        Ok(piece)
    }

    pub fn undo(&mut self) -> Option<Piece> {
        let piece = self.history.pop()?;
        self.set(piece.cell, None);
        self.outcome = None;
        Some(piece)
    }

    pub fn read_move(&self, typed: &str) -> Result<Move, Refusal> {
        self.rules.read_move(typed)
    }

    pub fn write_move(&self, piece: Piece) -> String {
        self.rules.write_move(piece)
    }

    /// Where each column is one digit, people write a whole game as one word: `4455`.
    pub fn split_moves<'a>(&self, word: &'a str) -> Vec<&'a str> {
        let is_run = self.rules.placement() == Placement::Drop
            && self.rules.columns() < 10
            && word.chars().all(char::is_numeric);
        if is_run { word.split_inclusive(char::is_numeric).collect() } else { vec![word] }
    }

    pub fn pack(&self) -> Vec<u8> {
        let rules = self.rules;
        let head = [rules.placement() as i32, rules.rows(), rules.columns(), rules.in_a_row()];
        let cells = self.cells.iter().map(|cell| cell.map_or(2, |seat| seat as u8));
        head.into_iter().map(|number| number as u8).chain(cells).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (&[placement, rows, columns, in_a_row], cells) = bytes.split_first_chunk()?;
        let placement = *Placement::ALL.get(usize::from(placement))?;
        let rules = LineRules::new(placement, rows.into(), columns.into(), in_a_row.into()).ok()?;
        let cells = cells.iter().map(|&cell| Seat::BOTH.get(usize::from(cell)).copied());
        Self::from_position(rules, &cells.collect::<Vec<_>>()).ok()
    }
}
