//! The engine's values, to write on the board.

use engine::{Analysis, CellAnalysis, Verdict};

use super::words;
use crate::games::line::Note;

/// With more moves than this, as in Gomoku, only the best few are written.
const CROWDED: usize = 49;
const BEST_FEW: usize = 10;

pub fn of_analysis(analysis: &Analysis) -> Vec<Note> {
    let written = if analysis.cells.len() > CROWDED { BEST_FEW } else { CROWDED };
    let best = analysis.cells.first().map(|it| it.evaluation);
    let note = |(rank, &CellAnalysis { cell, evaluation }): (usize, &CellAnalysis)| Note {
        cell,
        text: if rank < written { words::brief(evaluation).into() } else { "".into() },
        spoken: words::of_move(evaluation).into(),
        class: match (evaluation.verdict, Some(evaluation) == best) {
            (Verdict::Win, true) => "note note-win note-best",
            (Verdict::Win, false) => "note note-win",
            (Verdict::Loss, _) => "note note-loss",
            (_, true) => "note note-best",
            (_, false) => "note",
        },
    };
    analysis.cells.iter().enumerate().map(note).collect()
}
