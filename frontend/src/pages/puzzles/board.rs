//! One puzzle on the screen.

use domain::puzzle::PRESETS;
use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    device::{DeviceRecord, today},
    source::{self, Loaded},
    state::{Action, Attempt, Stage},
};
use crate::{
    api::{operation, session::use_session, use_query},
    games::{
        grid::{BoardLayout, GridBoard, Note, link},
        replay::use_replay,
    },
    host, i18n,
    route::Route,
    t,
    ui::{self, icon, player::rounded, words},
};

operation!(PuzzleRecord, "queries/puzzles.graphql");

/// Long enough to see one's own piece land.
const REPLY_MS: u32 = 450;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub loaded: Loaded,
}

#[component]
pub fn PuzzleBoard(Props { loaded }: &Props) -> Html {
    let (attempt, set_attempt) = ui::use_value(|| Attempt::new(loaded.puzzle.clone()));
    let (is_signed_in, record) =
        (use_session().viewer().is_some(), use_query::<PuzzleRecord>(puzzle_record::Variables));
    let replay = use_replay(attempt.board.history().len());
    let send = {
        let (attempt, loaded, reload, replay) =
            (attempt.clone(), loaded.clone(), record.reload.clone(), replay.clone());
        Callback::from(move |action| {
            let (next, report) = attempt.clone().after(action);
            let (loaded, reload) = (loaded.clone(), reload.clone());
            ui::announce(&status(&next));
            replay.follow();
            set_attempt.emit(next);
            spawn_local(async move {
                let Some(report) = report else { return };
                source::report(&loaded, report, is_signed_in).await;
                reload.emit(());
            });
        })
    };
    let address = Route::Puzzle { id: loaded.puzzle.id() }.path();
    use_effect_with(address.clone(), |address| host::show_address(address));
    use_effect_with(attempt.stage, {
        let send = send.clone();
        move |&stage| {
            let timer = (stage == Stage::Right)
                .then(|| Timeout::new(REPLY_MS, move || send.emit(Action::Reply)));
            || drop(timer)
        }
    });

    let (board, preset) = (GridBoard::new(attempt.board.clone()), loaded.puzzle.preset());
    let (rating, streak) = match record.data().filter(|_| is_signed_in) {
        Some(reply) => (reply.puzzle_record.rating, reply.puzzle_record.streak),
        None => (DeviceRecord::read().rating(), DeviceRecord::read().streak.on(today()).into()),
    };
    let next = |preset: domain::Preset| format!("/puzzles?preset={}", preset.slug());
    let solver = loaded.puzzle.board().side_to_move();
    let head = html! {
        <>
            <div>
                <h1>{ if loaded.is_daily { t!("puzzle-daily") } else { t!("puzzles-title") } }</h1>
                <p class="muted small">{ words::preset(preset) }{ " · " }{ t!("puzzle-rated", rating = rounded(loaded.rating)) }</p>
            </div>
            <p class="player puzzle-task">
                { board.piece(solver) }
                { t!("puzzle-task", player = board.side_name(solver), count = loaded.puzzle.moves_to_win()) }
            </p>
            <p class={classes!("game-status", (attempt.stage == Stage::Solved).then_some("game-status-over"), (attempt.stage == Stage::Wrong).then_some("notice-danger"))}>
                { status(&attempt) }
            </p>
        </>
    };
    let hint =
        attempt.remaining().first().filter(|_| attempt.stage == Stage::Hinted && replay.is_live());
    let notes: Vec<_> = hint.map(|&cell| Note::best(cell, t!("puzzle-hint"))).into_iter().collect();
    let locked = replay.locked(
        &(attempt.is_over() || attempt.stage == Stage::Right).then(|| status(&attempt).into()),
    );
    html! {
        <BoardLayout board={board.clone()} {replay} on_move={send.reform(Action::Play)} {locked} {notes} link={address} {head}>
            <div class="game-actions device-actions">
                if attempt.is_over() {
                    <a class="button button-primary" href={next(preset)}>{ icon("forward") }{ t!("puzzle-next") }</a>
                    <a class="button" href={format!("{}&move={}", link::to_analysis(&board), loaded.puzzle.board().piece_count())}>{ icon("chart") }{ t!("analysis-start") }</a>
                    if let Some(game) = loaded.game {
                        <a class="button" href={Route::game(game).path()}>{ icon("eye") }{ t!("puzzle-game") }</a>
                    }
                } else {
                    { ui::button("info", t!("puzzle-hint"), send.reform(|()| Action::Hint)) }
                    { ui::button("eye", t!("puzzle-solution"), send.reform(|()| Action::Show)) }
                }
            </div>
            <section class="card stack stack-tight puzzle-record" aria-label={t!("puzzles-title")}>
                <dl>
                    <div><dt>{ t!("puzzle-your-rating") }</dt><dd>{ rounded(rating) }</dd></div>
                    <div><dt>{ t!("puzzle-streak") }</dt><dd>{ i18n::number(streak) }</dd></div>
                </dl>
                <nav class="leaderboard-presets" aria-label={t!("puzzles-more")}>
                    for choice in PRESETS {
                        <a href={next(choice)} aria-current={(choice == preset && !loaded.is_daily).then_some("true")}>{ words::preset(choice) }</a>
                    }
                    <a href="/puzzles?daily" aria-current={loaded.is_daily.then_some("true")}>{ t!("puzzle-daily") }</a>
                </nav>
            </section>
        </BoardLayout>
    }
}

fn status(attempt: &Attempt) -> String {
    match attempt.stage {
        Stage::Asked if attempt.remaining().len() == 1 => t!("puzzle-finish"),
        Stage::Asked => t!("puzzle-find"),
        Stage::Wrong => t!("puzzle-wrong"),
        Stage::Hinted => t!(
            "puzzle-hinted",
            cell = crate::pages::analysis::move_to(
                &GridBoard::new(attempt.board.clone()),
                attempt.remaining()[0]
            )
        ),
        Stage::Right => t!("puzzle-right"),
        Stage::Solved => t!("puzzle-solved"),
        Stage::Shown => t!("puzzle-shown"),
    }
}
