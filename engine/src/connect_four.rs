//! An exact solver for Connect Four on its standard board.
//!
//! ```
//! use gridfold_engine::connect_four::Solver;
//!
//! assert_eq!(Solver::new().score(&"4455".parse()?), 18);
//! # Ok::<(), gridfold_engine::connect_four::PositionError>(())
//! ```

use std::str::FromStr;

use domain::Move;
use domain::line::{LineBoard, LineRules};

pub use crate::line::proof::book;
use crate::{Evaluation, Prover};

const RULES: LineRules = LineRules::CONNECT_FOUR;

/// The most memory that a solver's table grows to.
const TABLE_BYTES: usize = 64 << 20;

/// A game in progress, read from the columns played, each a digit from 1 at the left.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position(LineBoard);

/// Why some text is not a position to solve. Moves count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("move {number} is {found:?}, but a move is a column from 1 to 7")]
    NotAColumn { number: usize, found: char },
    #[error("move {number} is in column {column}, which is full")]
    ColumnFull { number: usize, column: i32 },
    #[error("move {number} ends the game, so there is nothing to solve")]
    GameOver { number: usize },
}

impl Position {
    /// As [`Solver::score`], for a position of up to eight pieces.
    pub fn book_score(&self) -> Option<i32> {
        book::score(&self.0)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(columns: &str) -> Result<Self, PositionError> {
        let mut board = LineBoard::new(RULES);
        for (number, found) in (1..).zip(columns.chars()) {
            let column = (found.to_digit(10).map(|digit| digit as i32))
                .filter(|column| (1..=RULES.columns()).contains(column))
                .ok_or(PositionError::NotAColumn { number, found })?;
            let full = PositionError::ColumnFull { number, column };
            board.play(&Move::Drop(column - 1)).map_err(|_| full)?;
            if board.outcome().is_some() {
                return Err(PositionError::GameOver { number });
            }
        }
        Ok(Self(board))
    }
}

/// Solves positions one after another. What it learns from one speeds up the next.
pub struct Solver(Prover);

impl Solver {
    pub fn new() -> Self {
        Self(Prover::new(RULES, TABLE_BYTES))
    }

    /// 0 for a draw. Otherwise 22 less the stones that the winner has placed at the end, positive
    /// when the side to move wins. The winner hurries and the loser delays.
    pub fn score(&mut self, Position(board): &Position) -> i32 {
        score_of(board, self.0.solve(board, || false))
    }

    /// As [`Self::score`], on this many threads. It calls `progress` about once a millisecond.
    #[cfg(not(target_family = "wasm"))]
    pub fn score_on_threads(
        &mut self,
        Position(board): &Position,
        threads: usize,
        mut progress: impl FnMut(),
    ) -> i32 {
        let never_stop = || {
            progress();
            false
        };
        let solved =
            self.0.on_threads(threads, never_stop, |it, stop| it.solve(board, stop).proven());
        score_of(board, solved.expect("nothing stops the proof"))
    }

    /// The positions visited since the solver was made or reset.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// Forgets everything.
    pub fn reset(&mut self) {
        *self = Self::new();
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// A result in the form of [`Solver::score`].
pub fn score_of(board: &LineBoard, solved: Evaluation) -> i32 {
    solved.plies_to_end.map_or(0, |plies| {
        let winners_stones = (board.piece_count() as i32 + i32::from(plies) + 1) / 2;
        (22 - winners_stones) * if plies % 2 == 1 { 1 } else { -1 }
    })
}

/// The inverse of [`score_of`].
pub(crate) fn result_of(board: &LineBoard, score: i32) -> Evaluation {
    let pieces = board.piece_count() as i32;
    let is_first_players = (score > 0) == (pieces % 2 == 0);
    let plies = 2 * (22 - score.abs()) - i32::from(is_first_players) - pieces;
    if score == 0 { Evaluation::DRAW } else { Evaluation::decided(score > 0, Some(plies as u16)) }
}
