//! Evaluating a position and every move in it.

use domain::{Cell, PieceGame, Position};
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::strategy;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub evaluation: Evaluation,
    /// Where the best move lands. `None` when the game is over.
    pub best_cell: Option<Cell>,
    /// Every playable cell, best first.
    pub cells: Vec<CellAnalysis>,
}

/// What playing on a cell is worth to the side that plays there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CellAnalysis {
    pub cell: Cell,
    pub evaluation: Evaluation,
}

/// The result under best play. `Unknown` unless it is proven.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// Always for the side that is to move in the position that was analysed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub verdict: Verdict,
    /// Moves by both sides until a proven win or loss, when the winner hurries and the loser
    /// delays. For a move, that move is counted. `None` in a game that is always played out.
    pub plies_to_end: Option<u16>,
    /// 1, 0 or -1 for a proven result. Otherwise an estimate strictly between -1 and 1.
    pub value: f32,
}

impl Evaluation {
    pub(crate) const DRAW: Self = Self { verdict: Verdict::Draw, plies_to_end: None, value: 0.0 };

    pub(crate) const fn decided(is_win: bool, plies_to_end: Option<u16>) -> Self {
        let (verdict, value) = if is_win { (Verdict::Win, 1.0) } else { (Verdict::Loss, -1.0) };
        Self { verdict, plies_to_end, value }
    }

    /// `None` unless the game is over. An ending that no move caused proves nothing.
    pub(crate) fn of_ending(board: &dyn PieceGame) -> Option<Self> {
        let outcome = board.outcome()?;
        Some(match outcome.winner {
            _ if !outcome.reason.is_on_board() => Self::estimate(0.0),
            Some(winner) => Self::decided(winner == board.side_to_move(), Some(0)),
            None => Self::DRAW,
        })
    }

    pub(crate) const fn estimate(value: f32) -> Self {
        Self { verdict: Verdict::Unknown, plies_to_end: None, value }
    }

    /// An estimate from a search's score, in which 200 is a clear lead.
    pub(crate) fn from_score(score: i32) -> Self {
        let score = score as f32;
        Self::estimate(0.99 * score / (score.abs() + 200.0))
    }

    /// `None` if it is an estimate.
    pub fn proven(self) -> Option<Self> {
        (self.verdict != Verdict::Unknown).then_some(self)
    }

    /// Greater is better: quick wins first and quick losses last.
    pub(crate) fn sort_key(self) -> f32 {
        self.value * (1.0 + self.plies_to_end.map_or(0.0, |plies| 1.0 / f32::from(plies + 1)))
    }
}

/// A search for the value of every playable cell, which can be interrupted and resumed.
pub trait MoveRanker {
    /// Searches until every move is proven or the budget stops it. Returns the moves best first.
    fn rank(&mut self, budget: &mut Budget) -> Vec<CellAnalysis>;

    fn is_complete(&self) -> bool;
}

/// Searches until every move is proven or `stop` returns `true`.
pub fn analyse(position: &Position, stop: impl FnMut() -> bool) -> Analysis {
    Analyser::new(position).think(stop)
}

/// An analysis that can be stopped, read, and resumed.
pub struct Analyser {
    ending: Option<Evaluation>,
    ranker: Box<dyn MoveRanker>,
}

impl Analyser {
    pub fn new(position: &Position) -> Self {
        Self { ending: Evaluation::of_ending(&**position), ranker: strategy(position).ranker() }
    }

    /// Whether every move is proven, so that more search changes nothing.
    pub fn is_complete(&self) -> bool {
        self.ranker.is_complete()
    }

    /// As [`analyse`], from where the last call stopped.
    pub fn think(&mut self, mut stop: impl FnMut() -> bool) -> Analysis {
        if let Some(evaluation) = self.ending {
            return Analysis { evaluation, best_cell: None, cells: Vec::new() };
        }
        let cells = self.ranker.rank(&mut Budget::new(&mut stop));
        let best = cells[0];
        // A drawn move proves no draw while another move may still win.
        let is_settled = best.evaluation.verdict == Verdict::Win || self.is_complete();
        let evaluation =
            if is_settled { best.evaluation } else { Evaluation::estimate(best.evaluation.value) };
        Analysis { evaluation, best_cell: Some(best.cell), cells }
    }
}
