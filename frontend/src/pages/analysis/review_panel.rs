//! The review of a whole game: its graph and its mistakes.

use std::rc::Rc;

use domain::{BySeat, Seat};
use engine::Analysis;
use web_sys::Element;
use yew::prelude::*;

use super::{
    engine_panel::Stage,
    review_state::{GameReview, Mistake},
    words,
};
use crate::{engine_request::use_analysis, games::grid::GridBoard, i18n, t, ui};

const EACH_POSITION_MS: u32 = 400;

#[derive(Clone, PartialEq)]
pub struct ReviewProgress {
    pub review: Rc<GameReview>,
    /// How many positions are still to be analysed.
    pub left: usize,
    pub stage: Stage,
    /// Stops it, or carries on.
    pub toggle: Callback<()>,
}

#[derive(Clone)]
struct Analyses {
    game: GridBoard,
    analyses: Rc<Vec<Analysis>>,
    stage: Stage,
}

/// Has the engine go through a game, from its last position to its first.
#[hook]
pub fn use_review(game: &GridBoard) -> ReviewProgress {
    let fresh = || Analyses { game: game.clone(), analyses: Rc::default(), stage: Stage::Thinking };
    let (latest, set_progress) = ui::use_value(fresh);
    let progress = if latest.game == *game { latest } else { fresh() };
    let (moves, done, stage) = (game.history().len(), progress.analyses.len(), progress.stage);
    let left = if moves == 0 { 0 } else { moves + 1 - done };

    let review = use_memo((game.clone(), done), |_| GameReview::of(game, &progress.analyses));
    let toggled = Analyses { stage: stage.toggled(), ..progress.clone() };
    let toggle = set_progress.reform(move |()| toggled.clone());

    let is_due = left > 0 && stage == Stage::Thinking;
    let on_report = move |(analysis, is_last): (Option<Analysis>, bool)| {
        let mut progress = progress.clone();
        match analysis {
            Some(_) if !is_last => return,
            Some(analysis) => Rc::make_mut(&mut progress.analyses).push(analysis),
            None => progress.stage = Stage::Failed,
        }
        set_progress.emit(progress);
    };
    use_analysis(
        is_due.then(|| (game.after_moves(left - 1).position(), EACH_POSITION_MS)),
        on_report.into(),
    );
    ReviewProgress { review, left, stage, toggle }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: GridBoard,
    pub progress: ReviewProgress,
    /// The position on the board, if it is one of the game's.
    pub shown: Option<usize>,
    pub on_show: Callback<usize>,
    pub names: BySeat<String>,
}

/// The graph of a game, and its mistakes. Each leads to the position in which it was made.
#[component]
pub fn ReviewPanel(Props { game, progress, shown, on_show, names }: &Props) -> Html {
    let ReviewProgress { review, left, stage, toggle } = progress;
    if *stage == Stage::Failed {
        return html! { <ui::Failed message={t!("engine-failed")} on_retry={toggle} /> };
    }
    let row = |mistake @ &Mistake { index, kind, .. }| {
        let piece = game.history()[index];
        html! {
            <li key={index}>
                <button
                    type="button"
                    class="study-row study-mistake"
                    aria-current={(*shown == Some(index)).then_some("step")}
                    onclick={on_show.reform(move |_| index)}
                >
                    { game.piece(piece.seat) }
                    <b><span class="move-number">{ i18n::number(index / 2 + 1) }{ if index % 2 == 0 { "." } else { "…" } }</span>{ " " }<bdi>{ game.write_move(piece) }{ kind.sign() }</bdi></b>
                    { " " }
                    <span>{ words::mistake(game, mistake, names) }</span>
                </button>
            </li>
        }
    };
    let positions = review.values.len();
    html! {
        <>
            <Graph game={game.clone()} progress={progress.clone()} shown={*shown} {on_show} names={names.clone()} />
            if *left > 0 {
                <div class="study-state">
                    <progress aria-label={t!("review-progress")} max={positions.to_string()} value={(positions - left).to_string()} />
                    { ui::button("", if *stage == Stage::Thinking { t!("engine-stop") } else { t!("review-resume") }, toggle.clone()) }
                </div>
            }
            <ol class="study-rows" aria-label={t!("review-mistakes")}>{ for review.mistakes.iter().map(row) }</ol>
            <p class="field-hint" role="status">
                if *left == 0 {
                    { if review.mistakes.is_empty() { t!("review-clean") } else { t!("review-legend") } }
                }
            </p>
        </>
    }
}

/// Who stands better after each move. A click goes there, as the list of moves does for a keyboard.
#[component]
fn Graph(Props { game, progress, shown, on_show, .. }: &Props) -> Html {
    let review = &progress.review;
    let node = use_node_ref();
    let moves = (review.values.len() - 1) as f64;
    let x = |count: usize| 100.0 * count as f64 / moves;
    let y = |value: f32| 50.0 - 46.0 * f64::from(value);
    let percent = |position: f64| format!("{position:.2}%");
    let known = || review.values.iter().enumerate().filter_map(|(at, it)| Some((x(at), (*it)?)));
    let curve: String = known().map(|(x, value)| format!("{x:.2},{:.2} ", y(value))).collect();
    let area = format!("{:.2},50 {curve}100,50", known().next().map_or(100.0, |(x, _)| x));
    let half = |class: &'static str, top: u8| {
        html! {
            <svg {class} y={format!("{top}%")} height="50%" viewBox={format!("0 {top} 100 50")} preserveAspectRatio="none">
                <polygon points={area.clone()} />
            </svg>
        }
    };
    let onclick = {
        let (node, on_show) = (node.clone(), on_show.clone());
        move |event: MouseEvent| {
            let Some(plot) = node.cast::<Element>() else { return };
            let bounds = plot.get_bounding_client_rect();
            let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
            on_show.emit((share * moves).round() as usize);
        }
    };
    html! {
        <div class="graph" dir="ltr">
            <div class="graph-sides">{ for Seat::BOTH.map(|seat| game.piece(seat)) }</div>
            <svg ref={node} class="graph-plot" role="img" aria-label={t!("review-graph")} {onclick}>
                { half("graph-x", 0) }
                { half("graph-o", 50) }
                <line x1="0" x2="100%" y1="50%" y2="50%" />
                <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points={curve.clone()} /></svg>
                if let &Some(count) = shown {
                    <line class="graph-shown" x1={percent(x(count))} x2={percent(x(count))} y1="0" y2="100%" />
                }
                for mistake in &review.mistakes {
                    <circle
                        class={mistake.kind.is_proven().then_some("graph-proven")}
                        cx={percent(x(mistake.index + 1))}
                        cy={percent(y(review.values[mistake.index + 1].unwrap_or(0.0)))}
                        r="4"
                    />
                }
            </svg>
        </div>
    }
}
