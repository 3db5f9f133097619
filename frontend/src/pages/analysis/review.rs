use domain::line::LineBoard;
use yew::prelude::*;

use super::{evaluating::Stage, graph::Graph, judgement::Mistake, reviewing::Reviewing, words};
use crate::{games::line, i18n, t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LineBoard,
    pub reviewing: Reviewing,
    /// The position on the board, if it is one of the game's.
    pub shown: Option<usize>,
    pub on_show: Callback<usize>,
}

/// The graph of a game, and its mistakes. Each leads to the position in which it was made.
#[component]
pub fn Review(Props { game, reviewing, shown, on_show }: &Props) -> Html {
    let Reviewing { judgement, left, stage, toggle } = reviewing;
    if *stage == Stage::Failed {
        return html! { <ui::Failed message={t!("engine-failed")} on_retry={toggle} /> };
    }
    let row = |&Mistake { index, slip, better }| {
        let piece = game.history()[index];
        html! {
            <li key={index}>
                <button
                    type="button"
                    class="study-row study-mistake"
                    aria-current={(*shown == Some(index)).then_some("step")}
                    onclick={on_show.reform(move |_| index)}
                >
                    { line::piece(piece.seat) }
                    <b>{ i18n::number(index + 1) }{ ". " }<bdi>{ game.rules().write_move(piece) }{ slip.sign() }</bdi></b>
                    { " " }
                    <span>
                        { words::slip(slip) }{ " " }
                        { t!("review-better", better = words::move_to(&game.after_moves(index), better)) }
                    </span>
                </button>
            </li>
        }
    };
    let positions = judgement.values.len();
    html! {
        <>
            <Graph {judgement} shown={*shown} {on_show} />
            if *left > 0 {
                <div class="study-state">
                    <progress aria-label={t!("review-progress")} max={positions.to_string()} value={(positions - left).to_string()} />
                    <button type="button" class="button" onclick={toggle.reform(|_| ())}>
                        { if *stage == Stage::Thinking { t!("engine-stop") } else { t!("review-resume") } }
                    </button>
                </div>
            }
            <ol class="study-rows" aria-label={t!("review-mistakes")}>{ for judgement.mistakes.iter().map(row) }</ol>
            <p class="field-hint" role="status">
                if *left == 0 {
                    { if judgement.mistakes.is_empty() { t!("review-clean") } else { t!("review-legend") } }
                }
            </p>
        </>
    }
}
