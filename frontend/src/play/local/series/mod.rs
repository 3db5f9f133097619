//! `/game`: grid games on this device, between two people or against the computer.

mod dialogs;
mod saved;
mod state;

use std::rc::Rc;

use domain::Move;
use js_sys::{Date, Math};
pub use saved::Kind;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use self::{
    dialogs::{ResultDialog, RulesDialog, scoreboard},
    saved::{Game, Saved, Score},
    state::{OpenError, Series},
};
use super::{
    OtherGames, cannot_open,
    persistence::{BrowserStore, Local, use_local_game},
    state::{Action, Change, LocalState},
};
use crate::{
    engine_request::use_computer_move,
    games::grid::{
        GridView,
        link::{self, LinkError},
    },
    host, i18n,
    play::{opponent_field::usual_computer, status::Players},
    storage, t,
    ui::{SavedItem, announce, button, copy_link, icon, use_playing, use_title, use_value},
};

/// An instant reply would land before the person has seen their own piece land.
const PAUSE_MS: u32 = 400;
/// A game that was not played in this tab may be open in another, which gets to answer first.
const PAUSE_FOR_OTHER_TAB_MS: u32 = 1500;

/// The `main` of an entry.
pub fn start(kind: Kind) {
    crate::start(html! { <App kind={Rc::new(kind)} /> });
}

#[derive(PartialEq, Properties)]
struct AppProps {
    kind: Rc<Kind>,
}

/// Opens the linked or the saved game, or says why it cannot.
#[component]
fn App(AppProps { kind }: &AppProps) -> Html {
    let opened = use_state(|| open(kind));
    let error = match &*opened {
        Ok(series) => return html! { <LocalGamePage start={LocalState::opened(series.clone())} /> },
        Err(error) => error.clone(),
    };
    let damaged = |detail| (t!("damaged-title"), detail, t!("damaged-reset"));
    let (title, detail, way_out) = match &error {
        OpenError::BadLink(error) => (t!("bad-link-title"), error.to_text(), t!("bad-link-leave")),
        OpenError::Damaged(_, LinkError::Impossible(refusal)) => {
            damaged(t!("damaged-impossible", reason = i18n::refused(refusal)))
        }
        OpenError::Damaged(..) => damaged(t!("damaged-unreadable")),
    };
    let kind = kind.clone();
    let onclick = move |_| {
        match &error {
            OpenError::BadLink(_) => host::show_address("/game"),
            OpenError::Damaged(name, _) => storage::remove(name),
        }
        opened.set(open(&kind));
        host::focus_main();
    };
    cannot_open(title, detail, way_out, onclick.into())
}

fn open(kind: &Rc<Kind>) -> Result<Series, OpenError> {
    let query = host::window().location().search().unwrap_or_default();
    let series = Series::open(kind.clone(), &query, &BrowserStore::default(), unused_id())?;
    // The first format holds the score in a game's entry, which may be discarded.
    if series.score != Score::default() {
        storage::write(kind.score_key, &series.score.write());
    }
    Ok(series)
}

/// At random, so that two tabs need not agree on it.
fn unused_id() -> u32 {
    1 + (Math::random() * 1e9) as u32
}

#[derive(PartialEq, Properties)]
struct Props {
    start: LocalState<Series>,
}

#[component]
fn LocalGamePage(props: &Props) -> Html {
    let Local { state: series, send, is_saved, .. } = use_local_game(&props.start);
    // While the dialog is open, the opponent that it starts from.
    let (choosing, choose) = use_value(|| None);
    let retry = use_opponent(&series, &send);
    let Game { id, ref board, computer, .. } = series.game;
    let players = computer.map_or(Players::Sides(board), |it| Players::Computer(it.seat));
    let (name, status) = (board.title(), players.status(board));
    use_title(format!("{status} · {name}"));
    use_playing(series.is_under_way());
    let ending = board.outcome().filter(|_| series.last_change == Change::Played);
    use_effect_with(ending.map(|_| status.clone()), |result| {
        result.as_deref().inspect(|result| announce(result));
    });

    let again = {
        let series = Series::clone(&series);
        send.reform(move |()| {
            Action::Replace(series.next(series.game.board.restarted(), computer, unused_id()))
        })
    };
    let (counted, listed) = (series.kind.clone(), series.kind.clone());
    let locked = series.computer_to_move().map(|_| AttrValue::from(t!("device-wait")));
    let (rewound, on_rewind) = use_value(|| 0);
    let shown = board.after_moves(board.history().len().saturating_sub(rewound));
    let position = format!("/game?{}", link::of_position(&shown));
    let undo = {
        let later = board.history()[shown.history().len()..].iter();
        let turns = later.filter(|piece| computer.is_none_or(|it| it.seat != piece.seat)).count();
        let send = send.clone();
        Callback::from(move |()| (0..turns.max(1)).for_each(|_| send.emit(Action::Undo)))
    };
    let shown_status =
        if rewound == 0 { status.clone() } else { Players::Sides(board).status(&shown) };
    let head = html! {
        <>
            <div><h1>{ name }</h1><p class="muted small">{ board.summary() }</p></div>
            { scoreboard(&series, shown.turn()) }
            if let Some(retry) = retry {
                <div class="notice notice-danger" role="alert">
                    <p>{ t!("engine-failed") }</p>
                    { button("", t!("try-again"), retry) }
                </div>
            } else {
                <p class={classes!("game-status", shown.outcome().map(|_| "game-status-over"))}>{ shown_status }</p>
            }
        </>
    };
    html! {
        <>
            <GridView board={board.clone()} on_move={send.reform(Action::Play)} link={format!("/game?{}", link::of_game(board))} {locked} {head} {on_rewind}>
                <div class="game-actions device-actions">
                    { button("undo", t!("device-undo"), series.can_undo().then_some(undo)) }
                    { button("restart", t!("device-restart"), send.reform(|()| Action::Restart)) }
                    { button("grid", t!("device-change"), choose.reform(move |()| Some(computer))) }
                    { button("share", t!("device-share"), Callback::from(move |()| copy_link(&position))) }
                    if computer.is_none() {
                        { button("chip", t!("device-computer"), choose.reform(|()| Some(usual_computer()))) }
                    }
                    if board.outcome().is_some() {
                        <a class="button" href={link::to_analysis(board)}>{ icon("chart") }{ t!("review-game") }</a>
                    }
                    <OtherGames
                        title={t!("device-unfinished")}
                        prefix={series.kind.game_key}
                        shown={id}
                        count={move |()| unfinished(&counted, id).count()}
                        read={move |()| unfinished(&listed, id).map(|game| list_item(&listed, game)).collect::<Vec<_>>()}
                    />
                </div>
                if !is_saved {
                    <p class="notice notice-warning" role="status">{ t!("device-not-kept") }</p>
                }
            </GridView>
            if let Some(computer) = choosing {
                <RulesDialog series={Series::clone(&series)} {computer} on_start={send.reform(Action::Replace)} on_close={choose.reform(|()| None)} />
            }
            if ending.is_some() {
                <ResultDialog result={status} series={Series::clone(&series)} on_again={again} />
            }
        </>
    }
}

/// Has the computer move on each of its turns. Returns a way to try again if the engine has failed.
#[hook]
fn use_opponent(
    series: &LocalState<Series>,
    send: &Callback<Action<Series>>,
) -> Option<Callback<()>> {
    let (has_failed, set_failed) = use_value(|| false);
    let pause =
        if series.last_change == Change::Opened { PAUSE_FOR_OTHER_TAB_MS } else { PAUSE_MS };
    let due = series.computer_to_move().map(|it| (series.game.board.position(), it.level(), pause));
    let retry = (has_failed && due.is_some()).then(|| set_failed.reform(|()| false));
    let send = send.clone();
    let on_move = move |cell| match cell {
        Some(cell) => send.emit(Action::Play(Move::Place(cell))),
        None => set_failed.emit(true),
    };
    use_computer_move(due.filter(|_| !has_failed), on_move.into());
    retry
}

/// The unfinished games in storage, other than the one in this tab.
fn unfinished(kind: &Kind, shown: u32) -> impl Iterator<Item = (Game, u32)> {
    let games = Saved::read(kind, &BrowserStore::default()).games.into_iter();
    games.filter(move |(game, _)| game.id != shown && game.is_unfinished())
}

fn list_item(kind: &Kind, (game, played_at): (Game, u32)) -> SavedItem {
    let opponent = match game.computer {
        Some(computer) => t!("player-computer", level = computer.level()),
        None => t!("device-two-players"),
    };
    let mut details = vec![opponent, t!("device-moves", count = game.board.move_count())];
    if played_at > 0 {
        let instant = Date::new(&JsValue::from_f64(f64::from(played_at) * 1000.0));
        details.push(i18n::date_time(&String::from(instant.to_iso_string())));
    }
    let entries = vec![kind.entry_name(&game)];
    SavedItem { title: game.board.title(), details, address: game.address(), entries }
}
