//! `/analysis`: a board to try moves on, with the engine's view, a review and the explorer.

mod board;
mod dialogs;
mod engine_panel;
mod explorer;
mod practice;
mod review_panel;
mod review_state;
mod state;
mod words;

use yew::prelude::*;
use yew_router::hooks::use_location;

pub use self::words::move_to;
use self::{
    board::AnalysisBoard,
    dialogs::SetupDialog,
    state::{Action, AnalysisState},
};
use crate::{
    api::{session::use_session, site::use_site, use_connection, wire::AnalysisAccess},
    games::grid::link::Query,
    host,
    pages::agenda::use_agenda,
    play::origin::Origin,
    route::Route,
    t, ui,
};

const FIRST_BOARD: &str = "preset=side-stacker";

/// Opens the game in the address, or says why it cannot.
#[component]
pub fn AnalysisScreen() -> Html {
    ui::use_title(t!("analysis-title"));

    // The board keeps the address up to date without the router, so each of its visits is a new one.
    let (visit, location) = (crate::route::use_visit(), use_location());
    let (access, session) = (use_site().settings.map(|it| it.analysis), use_session());
    let refusal = match access {
        Some(AnalysisAccess::Nobody) => Some(t!("refusal-analysis-off")),
        Some(AnalysisAccess::Members) if session.is_known() && !session.has_account() => {
            Some(t!("refusal-analysis-for-members"))
        }
        Some(AnalysisAccess::Everyone | AnalysisAccess::Members) | None => None,
    };
    if let Some(text) = refusal {
        return ui::blocked_page(t!("analysis-title"), text, Html::default());
    }
    let query = location.as_ref().map_or("", |location| location.query_str());
    let names_game = Query(query).names_rules() || Query(query).names_position();
    match AnalysisState::open(if names_game { query } else { FIRST_BOARD }) {
        Ok(start) => html! { <FairPlayGuard key={visit} {start} /> },
        Err(error) => html! {
            <ui::Failed title={t!("bad-link-title")} message={error.to_text()}>
                <a class="button" href="/analysis">{ t!("analysis-new") }</a>
            </ui::Failed>
        },
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    start: AnalysisState,
}

/// Keeps the engine and the explorer from a player whose rated game has the same rules. It holds the
/// board's state, so that this is still there when the rated game has ended.
#[component]
fn FairPlayGuard(Props { start }: &Props) -> Html {
    let state = use_reducer(|| start.clone());
    let (session, agenda, is_down) = (use_session(), use_agenda(), use_connection().is_down());
    let (is_choosing, choose) = ui::use_value(|| false);
    // The address that was opened stays until there is something else to keep in it.
    let is_opened = use_mut_ref(|| true);
    let origin = use_memo((), |()| Origin::query_in_address());
    let origin = if state.game == start.game { origin.as_str() } else { "" };
    use_effect_with(state.address() + origin, move |address| {
        if !is_opened.replace(false) {
            host::show_address(address);
        }
    });

    let start = state.game.restarted().position();
    let is_known = session.is_known() && (!session.has_account() || agenda.is_known());
    let Some(game) = start.rules().preset().and_then(|it| agenda.running_rated_game(it)) else {
        // Without a server there is nobody to ask, and the board must work offline.
        return html! {
            if is_known || is_down {
                <AnalysisBoard {state} />
            } else {
                <h1 class="visually-hidden">{ t!("analysis-title") }</h1>
                <ui::Loading />
            }
        };
    };
    let on_open = move |board| state.dispatch(Action::Open(board));
    let actions = html! {
        <>
            <a class="button button-primary" href={Route::game(game.id).path()}>{ t!("analysis-go-to-game") }</a>
            { ui::button("", t!("analysis-other-rules"), choose.reform(|()| true)) }
            if is_choosing {
                <SetupDialog {start} {on_open} on_close={choose.reform(|()| false)} />
            }
        </>
    };
    ui::blocked_page(t!("analysis-paused"), t!("refusal-rated-game-running"), actions)
}
