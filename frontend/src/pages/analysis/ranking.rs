use domain::{Cell, line::LineBoard};
use engine::{CellAnalysis, Verdict};
use yew::prelude::*;

use super::{
    evaluating::{Evaluating, Stage},
    words,
};
use crate::{t, ui};

/// The list keeps its height while the values change.
const ROWS: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: LineBoard,
    pub evaluating: Evaluating,
    pub on_try: Callback<Cell>,
}

/// The best moves of a position, as far as the engine has got.
#[component]
pub fn Ranking(Props { board, evaluating, on_try }: &Props) -> Html {
    if evaluating.stage == Stage::Failed {
        return html! { <ui::Failed message={t!("engine-failed")} on_retry={&evaluating.toggle} /> };
    }
    let cells = evaluating.analysis.as_ref().map_or(&[][..], |analysis| &analysis.cells);
    let is_proven = evaluating.analysis.is_some()
        && cells.iter().all(|it| it.evaluation.verdict != Verdict::Unknown);
    let (state, action) = match evaluating.stage {
        _ if board.turn().is_none() => (t!("refusal-game-over"), t!("engine-more")),
        _ if is_proven => (t!("engine-proven"), t!("engine-more")),
        Stage::Thinking => (t!("engine-thinking"), t!("engine-stop")),
        Stage::Resting | Stage::Failed => (t!("engine-resting"), t!("engine-more")),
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
                <button
                    type="button"
                    class="button"
                    aria-disabled={is_idle.then_some("true")}
                    onclick={(!is_idle).then(|| evaluating.toggle.reform(|_| ()))}
                >
                    { action }
                </button>
            </div>
            <ol class="study-rows study-ranking" aria-label={t!("engine-best")}>{ for cells.iter().take(ROWS).map(row) }</ol>
            <p class="field-hint">{ t!("engine-legend") }</p>
        </>
    }
}
