use domain::{Move, line::LineBoard};
use yew::prelude::*;

use super::{
    evaluating::use_evaluating,
    explorer::Explorer,
    import_dialog::ImportDialog,
    notes,
    ranking::Ranking,
    reducer::{Action, Study},
    review::Review,
    reviewing::use_reviewing,
    setup_dialog::SetupDialog,
    words,
};
use crate::{
    games::line::{self, Desk},
    play::replay::use_replay,
    t,
    ui::{Empty, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub study: UseReducerHandle<Study>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Engine,
    Review,
    Explorer,
}

#[derive(Clone, Copy, PartialEq)]
enum Asking {
    Setup,
    Import,
}

fn first_tab(game: &LineBoard) -> Tab {
    if game.history().is_empty() { Tab::Engine } else { Tab::Review }
}

#[component]
pub fn StudyBoard(Props { study }: &Props) -> Html {
    let (tab, asking) = (use_state(|| first_tab(&study.game)), use_state(|| None));
    let heat = use_state_eq(Vec::new);
    let replay = use_replay(study.line.history().len());
    let (count, fork, rules) = (replay.shown(), study.fork(), study.game.rules());
    let shown = study.line.after_moves(count);
    let (evaluating, reviewing) = (use_evaluating(&shown), use_reviewing(&study.game));

    // Makes a change, and shows the position after this many moves of the line that results.
    let go = {
        let (study, replay) = (study.clone(), replay.clone());
        Callback::from(move |(action, count): (Action, usize)| {
            replay.jump(count, study.after(&action).line.history().len());
            study.dispatch(action);
        })
    };
    let on_move = go.reform(move |play| (Action::Try(count, play), count + 1));
    let (on_try, on_show) = (on_move.reform(Move::Place), go.reform(|at| (Action::BackToGame, at)));
    let ask = {
        let asking = asking.setter();
        Callback::from(move |dialog| asking.set(dialog))
    };
    let on_open = go.reform({
        let (tab, ask) = (tab.setter(), ask.clone());
        move |game| {
            tab.set(first_tab(&game));
            ask.emit(None);
            (Action::Open(game), usize::MAX)
        }
    });

    let preset = line::preset_of(rules).filter(|_| shown.piece_count() == count);
    let panel = match (*tab, preset) {
        (Tab::Engine, _) => {
            html! { <Ranking board={shown.clone()} evaluating={evaluating.clone()} {on_try} /> }
        }
        (Tab::Review, _) if study.has_game() => html! {
            <Review game={study.game.clone()} reviewing={reviewing.clone()} shown={(count <= fork).then_some(count)} on_show={&on_show} />
        },
        (Tab::Review, _) => html! {
            <Empty icon="chart" title={t!("review-empty")}>
                if !study.line.history().is_empty() {
                    <button type="button" class="button" onclick={let line = study.line.clone(); on_open.reform(move |_| line.clone())}>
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
    let analysis = evaluating.analysis.as_deref();
    let notes = match *tab {
        Tab::Explorer => (*heat).clone(),
        Tab::Engine | Tab::Review => analysis.map(notes::of_analysis).unwrap_or_default(),
    };
    let mut signs = reviewing.judgement.signs();
    signs.truncate(fork);
    let tab_button = |which: Tab, label: String| {
        let (is_pressed, tab) = (*tab == which, tab.setter());
        html! { <button type="button" aria-pressed={is_pressed.to_string()} onclick={move |_| tab.set(which)}>{ label }</button> }
    };

    let head = html! {
        <>
            <div><h1>{ t!("analysis-title") }</h1><p class="muted small">{ line::game_name(rules) }{ " · " }{ line::summary(rules) }</p></div>
            <p class={classes!("game-status", shown.outcome().map(|_| "game-status-over"))}>
                { words::of_position(&shown, analysis.map(|analysis| analysis.evaluation)) }
            </p>
        </>
    };
    let is_aside = study.has_game() && study.line != study.game;
    let foot = html! {
        <div class="game-actions device-actions">
            <button type="button" class="button" onclick={ask.reform(|_| Some(Asking::Setup))}>{ icon("grid") }{ t!("analysis-new") }</button>
            <button type="button" class="button" onclick={ask.reform(|_| Some(Asking::Import))}>{ icon("plus") }{ t!("import-title") }</button>
            if study.has_game() {
                <button
                    type="button"
                    class="button"
                    aria-disabled={(!is_aside).then_some("true")}
                    onclick={is_aside.then(|| on_show.reform(move |_| fork))}
                >
                    { icon("undo") }{ t!("analysis-back") }
                </button>
            }
        </div>
    };
    let on_close = ask.reform(|()| None);
    html! {
        <>
            <Desk board={study.line.clone()} {replay} {on_move} {notes} {signs} link={study.address()} {head} {foot}>
                <section class="card study" aria-label={t!("analysis-title")}>
                    <div class="tabs">
                        { tab_button(Tab::Engine, t!("engine-title")) }
                        { tab_button(Tab::Review, t!("review-title")) }
                        { tab_button(Tab::Explorer, t!("explorer-title")) }
                    </div>
                    { panel }
                </section>
            </Desk>
            { match *asking {
                Some(Asking::Setup) => html! { <SetupDialog {rules} {on_open} {on_close} /> },
                Some(Asking::Import) => html! { <ImportDialog {rules} {on_open} {on_close} /> },
                None => Html::default(),
            } }
        </>
    }
}
