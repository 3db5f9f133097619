//! Judging a line position and every move in it.

use domain::Cell;
use domain::line::LineBoard;
use serde::{Deserialize, Serialize};

use crate::meter::Meter;
use crate::proof::MoveProofs;
use crate::search::{Position, Search, expectation};
use crate::{Evaluation, Verdict};

/// The steps of the first turn that the proof and the estimate each get. Later turns are longer.
const FIRST_TURN: u64 = 2_000;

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

/// Thinks until every move is proven or `stop` returns `true`.
///
/// A game that ended in a line is a loss in 0 plies, and a full board is a draw.
pub fn analyse(board: &LineBoard, stop: impl FnMut() -> bool) -> Analysis {
    Analyser::new(board).think(stop)
}

/// An analysis that can be stopped, read, and carried on.
pub struct Analyser {
    ending: Option<Evaluation>,
    proofs: MoveProofs,
    search: Search,
}

impl Analyser {
    pub fn new(board: &LineBoard) -> Self {
        Self {
            ending: board.outcome().map(Evaluation::of_ending),
            proofs: MoveProofs::new(board),
            search: Search::new(Position::new(board, |_| true), &board.playable_cells(), || 0),
        }
    }

    /// Whether every move is proven, so that more thought changes nothing.
    pub fn is_complete(&self) -> bool {
        self.proofs.is_complete()
    }

    /// As [`analyse`], from where the last call stopped.
    pub fn think(&mut self, mut stop: impl FnMut() -> bool) -> Analysis {
        let Self { ending, proofs, search } = self;
        if let Some(evaluation) = *ending {
            return Analysis { evaluation, best_cell: None, cells: Vec::new() };
        }

        let mut meter = Meter::new(&mut stop);
        // How long the caller will wait is unknown, so the two take turns.
        let mut turn = FIRST_TURN;
        while !meter.is_stopped() && !proofs.is_complete() {
            meter.allow(2 * turn);
            while !proofs.is_complete() && proofs.deepen(&mut meter).is_ok() {}
            meter.allow(turn);
            while !search.is_exhausted() && search.deepen_all(&mut meter).is_ok() {}
            turn = turn.saturating_add(turn / 2).min(u64::MAX / 2);
        }

        let judge = |(cell, score)| {
            let estimate = Evaluation::estimate(expectation(score));
            CellAnalysis { cell, evaluation: proofs.result(cell).unwrap_or(estimate) }
        };
        let mut cells: Vec<_> = search.scores().map(judge).collect();
        cells.sort_by(|a, b| b.evaluation.merit().total_cmp(&a.evaluation.merit()));
        let best = cells[0];
        // A drawn move proves no draw while another move may still win.
        let is_settled = best.evaluation.verdict == Verdict::Win || proofs.is_complete();
        let evaluation =
            if is_settled { best.evaluation } else { Evaluation::estimate(best.evaluation.value) };
        Analysis { evaluation, best_cell: Some(best.cell), cells }
    }
}
