use domain::Move;
use yew::prelude::*;

use super::{
    dialogs::{ImportDialog, SetupDialog},
    engine_panel::{self, EnginePanel, use_live_analysis},
    explorer::Explorer,
    practice::{Practice, exercises},
    review_panel::{ReviewPanel, use_review},
    state::{Action, AnalysisState},
    words,
};
use crate::{
    games::{
        grid::{BoardLayout, GridBoard, Note, link},
        replay::use_replay,
    },
    host,
    play::origin::Origin,
    t,
    ui::{Empty, button, use_value},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<AnalysisState>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Engine,
    Review,
    Explorer,
}

#[derive(Clone, Copy, PartialEq)]
enum OpenDialog {
    Setup,
    Import,
}

fn first_tab(game: &GridBoard) -> Tab {
    if game.history().is_empty() { Tab::Engine } else { Tab::Review }
}

/// On a phone the review is below the board, which may have been scrolled away.
fn reveal_board() {
    let board = host::document().query_selector(".game-board").ok().flatten();
    board
        .filter(|it| it.get_bounding_client_rect().top() < 0.0)
        .inspect(|it| it.scroll_into_view());
}

#[component]
pub fn AnalysisBoard(Props { state }: &Props) -> Html {
    let (tab, set_tab) = use_value(|| first_tab(&state.game));
    let (dialog, ask) = use_value(|| None);
    let heat = use_state_eq(Vec::new);
    let replay = use_replay(state.line.history().len());
    let (count, fork, start) = (replay.shown(), state.fork(), state.game.restarted().position());
    let shown = state.line.after_moves(count);
    let (live, progress) = (use_live_analysis(&shown), use_review(&state.game));

    let opened = use_state(|| (state.game.clone(), Origin::from_address()));
    let origin = if opened.0 == state.game { opened.1.clone() } else { Origin::default() };
    let names = origin.names(&shown);
    let (practising, practise) =
        use_value(|| link::occupant(&host::query("practice")?.to_lowercase())?);
    if let Some(seat) = practising {
        return html! { <Practice game={state.game.clone()} {progress} {seat} on_done={practise.reform(|()| None)} /> };
    }

    // Makes a change, and shows the position after this many moves of the line that results.
    let go = {
        let (state, replay) = (state.clone(), replay.clone());
        Callback::from(move |(action, count): (Action, usize)| {
            replay.jump(count, state.after(&action).line.history().len());
            state.dispatch(action);
        })
    };
    let on_move = go.reform(move |play| (Action::Try(count, play), count + 1));
    let on_try = on_move.reform(Move::Place);
    let on_show = go.reform(|at| {
        reveal_board();
        (Action::BackToGame, at)
    });
    let on_open = go.reform({
        let set_tab = set_tab.clone();
        move |game| {
            set_tab.emit(first_tab(&game));
            (Action::Open(game), usize::MAX)
        }
    });

    let preset = start.rules().preset().filter(|_| !shown.has_custom_start());
    let panel = match (tab, preset) {
        (Tab::Engine, _) => {
            html! { <EnginePanel board={shown.clone()} live={live.clone()} {on_try} /> }
        }
        (Tab::Review, _) if state.has_game() => html! {
            <ReviewPanel game={state.game.clone()} progress={progress.clone()} shown={(count <= fork).then_some(count)} on_show={&on_show} names={names.clone()} />
        },
        (Tab::Review, _) => html! {
            <Empty icon="chart" title={t!("review-empty")}>
                if !state.line.history().is_empty() {
                    <button type="button" class="button" onclick={let line = state.line.clone(); on_open.reform(move |_| line.clone())}>
                        { t!("review-line") }
                    </button>
                }
            </Empty>
        },
        (Tab::Explorer, Some(preset)) => {
            let heat = heat.setter();
            html! { <Explorer {preset} board={shown.clone()} on_notes={move |notes| heat.set(notes)} {on_try} /> }
        }
        (Tab::Explorer, None) => html! { <Empty icon="globe" title={t!("explorer-presets")} /> },
    };
    let analysis = live.analysis.as_deref();
    let is_on_game = count <= fork;
    let mistake = progress.review.mistakes.iter().find(|it| is_on_game && it.index == count);
    let notes = match (tab, mistake) {
        (Tab::Explorer, _) => (*heat).clone(),
        (Tab::Review, Some(mistake)) => {
            let (cell, text) = (state.game.history()[count].cell, mistake.kind.sign().into());
            let played =
                Note { cell, text, spoken: t!("review-played").into(), class: "note note-loss" };
            vec![Note::best(mistake.better, t!("review-best")), played]
        }
        (Tab::Engine | Tab::Review, _) => analysis.map(engine_panel::notes).unwrap_or_default(),
    };
    let ending =
        origin.ending(&shown).filter(|_| is_on_game && count == state.game.history().len());
    let mut signs = progress.review.signs();
    signs.truncate(fork);
    let tab_button = |which: Tab, label: String| {
        html! { <button type="button" aria-pressed={(tab == which).to_string()} onclick={set_tab.reform(move |_| which)}>{ label }</button> }
    };

    let head = html! {
        <>
            <div><h1>{ t!("analysis-title") }</h1><p class="muted small">{ shown.title() }{ " · " }{ shown.summary() }</p></div>
            <p class={classes!("game-status", (shown.outcome().is_some() || ending.is_some()).then_some("game-status-over"))}>
                { ending.unwrap_or_else(|| words::of_position(&shown, analysis.map(|analysis| analysis.evaluation), &names)) }
            </p>
        </>
    };
    let loser = origin.loser(&state.game);
    let learner = loser.filter(|&seat| !exercises(&state.game, &progress, seat).is_empty());
    let foot = html! {
        <div class="game-actions device-actions">
            { button("grid", t!("analysis-new"), ask.reform(|()| Some(OpenDialog::Setup))) }
            { button("plus", t!("import-title"), ask.reform(|()| Some(OpenDialog::Import))) }
            if let Some(seat) = learner {
                { button("puzzle", t!("practice-title"), practise.reform(move |()| Some(seat))) }
            }
            if state.has_game() {
                { button("undo", t!("analysis-back"), (state.line != state.game).then(|| on_show.reform(move |()| fork))) }
            }
        </div>
    };
    let on_close = ask.reform(|()| None);
    html! {
        <>
            <BoardLayout board={state.line.clone()} {replay} {on_move} {notes} {signs} link={state.address()} {head} {foot}>
                <section class="card study" aria-label={t!("analysis-title")}>
                    <div class="tabs">
                        { tab_button(Tab::Engine, t!("engine-title")) }
                        { tab_button(Tab::Review, t!("review-title")) }
                        { tab_button(Tab::Explorer, t!("explorer-title")) }
                    </div>
                    { panel }
                </section>
            </BoardLayout>
            { match dialog {
                Some(OpenDialog::Setup) => html! { <SetupDialog {start} {on_open} {on_close} /> },
                Some(OpenDialog::Import) => html! { <ImportDialog {start} {on_open} {on_close} /> },
                None => Html::default(),
            } }
        </>
    }
}
