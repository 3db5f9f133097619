//! "Find the better move": one player's proven mistakes in a game, as puzzles.

use domain::{Move, Seat};
use yew::prelude::*;

use super::{
    engine_panel::Stage,
    review_panel::ReviewProgress,
    review_state::{Mistake, MistakeKind},
    words,
};
use crate::{
    games::{
        grid::{BoardLayout, GridBoard, Note, link},
        replay::use_replay,
    },
    t, ui,
};

/// Those of `seat` in which either the move or the better one has a proven result.
pub fn exercises<'a>(
    game: &GridBoard,
    progress: &'a ReviewProgress,
    seat: Seat,
) -> Vec<&'a Mistake> {
    let is_own = |it: &&Mistake| game.history()[it.index].seat == seat;
    progress
        .review
        .mistakes
        .iter()
        .filter(is_own)
        .filter(|it| it.kind != MistakeKind::Doubtful)
        .collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: GridBoard,
    pub progress: ReviewProgress,
    pub seat: Seat,
    pub on_done: Callback<()>,
}

#[derive(Clone, PartialEq)]
enum Answer {
    None,
    Wrong,
    Shown,
    Right(Move),
}

#[component]
pub fn Practice(Props { game, progress, seat, on_done }: &Props) -> Html {
    let ((number, answer), set) = ui::use_value(|| (0, Answer::None));
    let all = exercises(game, progress, *seat);
    // The review works back from the end, so the first mistake is known last.
    let exercise = all.get(number).filter(|_| progress.left == 0).map(|&it| it.clone());
    let asked = exercise.as_ref().map_or_else(|| game.clone(), |it| game.after_moves(it.index));
    let mut board = asked.clone();
    if let Answer::Right(play) = &answer {
        _ = board.play(play);
    }
    let replay = use_replay(board.history().len());
    let status = match (&exercise, &answer) {
        (None, _) if progress.stage == Stage::Failed => t!("engine-failed"),
        (None, _) if progress.left > 0 => t!("practice-looking"),
        (None, _) if all.is_empty() => t!("practice-none"),
        (None, _) => t!("practice-done"),
        (Some(it), Answer::None) => {
            t!("practice-ask", played = game.write_move(game.history()[it.index]))
        }
        (Some(_), Answer::Wrong) => t!("practice-wrong"),
        (Some(it), Answer::Shown) => t!("puzzle-hinted", cell = words::move_to(&asked, it.better)),
        (Some(_), Answer::Right(_)) => t!("practice-right"),
    };
    use_effect_with(status.clone(), |status| ui::announce(status));
    let is_right = matches!(answer, Answer::Right(_));
    let shown = exercise.as_ref().filter(|_| answer == Answer::Shown);
    let notes: Vec<_> =
        shown.map(|it| Note::best(it.better, t!("puzzle-solution"))).into_iter().collect();
    let locked = replay.locked(&(exercise.is_none() || is_right).then(|| status.clone().into()));
    let good = exercise.as_ref().map(|it| it.good.clone()).unwrap_or_default();
    let on_move = set.reform(move |play| {
        let is_good = asked.landing(&play).is_ok_and(|piece| good.contains(&piece.cell));
        (number, if is_good { Answer::Right(play) } else { Answer::Wrong })
    });
    let head = html! {
        <>
            <div>
                <h1>{ t!("practice-title") }</h1>
                <p class="muted small">
                    { game.title() }
                    if exercise.is_some() { { " · " }{ t!("practice-count", number = number + 1, count = all.len()) } }
                </p>
            </div>
            <p class={classes!("game-status", is_right.then_some("game-status-over"), (answer == Answer::Wrong).then_some("notice-danger"))}>{ status }</p>
        </>
    };
    html! {
        <BoardLayout {board} {replay} {on_move} {locked} {notes} link={link::to_analysis(game)} {head}>
            <div class="game-actions device-actions">
                if exercise.is_some() {
                    { ui::button("eye", t!("puzzle-solution"), (!is_right).then(|| set.reform(move |()| (number, Answer::Shown)))) }
                    { ui::button("forward", t!("practice-next"), set.reform(move |()| (number + 1, Answer::None))) }
                }
                { ui::button("chart", t!("review-game"), on_done.clone()) }
            </div>
        </BoardLayout>
    }
}
