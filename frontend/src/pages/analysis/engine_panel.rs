//! The engine's running analysis of the position that is shown.

use std::rc::Rc;

use domain::Cell;
use engine::{Analysis, CellAnalysis, Verdict};
use yew::prelude::*;

use super::words;
use crate::{
    engine_request::use_analysis,
    games::grid::{GridBoard, Note},
    t, ui,
};

const USUAL_MS: u32 = 5_000;
const LONG_MS: u32 = 120_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Thinking,
    Stopped,
    Failed,
}

impl Stage {
    pub fn toggled(self) -> Self {
        if self == Self::Thinking { Self::Stopped } else { Self::Thinking }
    }
}

#[derive(Clone, PartialEq)]
pub struct LiveAnalysis {
    pub analysis: Option<Rc<Analysis>>,
    pub stage: Stage,
    /// Stops it, or starts a long analysis.
    pub toggle: Callback<()>,
}

#[derive(Clone)]
struct Report {
    board: GridBoard,
    analysis: Option<Rc<Analysis>>,
    stage: Stage,
    millis: u32,
}

#[hook]
pub fn use_live_analysis(board: &GridBoard) -> LiveAnalysis {
    let fresh = || Report {
        board: board.clone(),
        analysis: None,
        stage: Stage::Thinking,
        millis: USUAL_MS,
    };
    let (latest, set_report) = ui::use_value(fresh);
    let report = if latest.board == *board { latest } else { fresh() };
    let (analysis, stage, paused) = (report.analysis.clone(), report.stage, report.clone());
    let due = (stage == Stage::Thinking).then(|| (board.position(), report.millis));
    let on_report = set_report.reform(move |(analysis, is_last): (Option<Analysis>, bool)| {
        let stage = match (&analysis, is_last) {
            (None, _) => Stage::Failed,
            (Some(_), true) => Stage::Stopped,
            (Some(_), false) => Stage::Thinking,
        };
        Report { analysis: analysis.map(Rc::new), stage, ..report.clone() }
    });
    use_analysis(due, on_report);
    let toggle = set_report.reform(move |()| Report {
        stage: stage.toggled(),
        millis: LONG_MS,
        ..paused.clone()
    });
    LiveAnalysis { analysis, stage, toggle }
}

/// The list keeps its height while the values change.
const ROWS: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: GridBoard,
    pub live: LiveAnalysis,
    pub on_try: Callback<Cell>,
}

/// The best moves of a position, as far as the engine has got.
#[component]
pub fn EnginePanel(Props { board, live, on_try }: &Props) -> Html {
    if live.stage == Stage::Failed {
        return html! { <ui::Failed message={t!("engine-failed")} on_retry={&live.toggle} /> };
    }
    let cells = live.analysis.as_ref().map_or(&[][..], |analysis| &analysis.cells);
    let is_proven =
        live.analysis.is_some() && cells.iter().all(|it| it.evaluation.verdict != Verdict::Unknown);
    let (state, action) = match live.stage {
        _ if board.turn().is_none() => (t!("refusal-game-over"), t!("engine-more")),
        _ if is_proven => (t!("engine-proven"), t!("engine-more")),
        Stage::Thinking => (t!("engine-thinking"), t!("engine-stop")),
        Stage::Stopped | Stage::Failed => (t!("engine-resting"), t!("engine-more")),
    };
    let is_idle = is_proven || board.turn().is_none();
    let row = |&CellAnalysis { cell, evaluation }| {
        html! {
            <li>
                <button type="button" class="study-row" onclick={on_try.reform(move |_| cell)}>
                    <b><bdi>{ words::move_to(board, cell) }</bdi></b>{ " " }<span>{ words::of_move(evaluation) }</span>
                </button>
            </li>
        }
    };
    html! {
        <>
            <div class="study-state">
                <p>{ state }</p>
                { ui::button("", action, (!is_idle).then(|| live.toggle.clone())) }
            </div>
            <ol class="study-rows study-ranking" aria-label={t!("engine-best")}>{ for cells.iter().take(ROWS).map(row) }</ol>
            <p class="field-hint">{ t!("engine-legend") }</p>
        </>
    }
}

/// With more moves than this, as in Gomoku, only the best few are written.
const CROWDED: usize = 49;
const BEST_FEW: usize = 10;

/// The engine's values, to write on the board.
pub fn notes(analysis: &Analysis) -> Vec<Note> {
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
