//! Keeps the engine and the explorer from a player whose rated game has the same rules.

use yew::prelude::*;

use super::{
    board::StudyBoard,
    reducer::{Action, Study},
    setup_dialog::SetupDialog,
};
use crate::{
    api::{session::use_session, use_connection},
    games::line,
    host,
    pages::agenda::use_agenda,
    route::Route,
    t, ui,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Study,
}

/// Holds the study, so that it is still there when the rated game has ended.
#[component]
pub fn FairPlayGuard(Props { start }: &Props) -> Html {
    let study = use_reducer(|| start.clone());
    let (session, agenda, is_down) = (use_session(), use_agenda(), use_connection().is_down());
    let is_choosing = use_state(|| false);
    // The address that was opened stays until there is something else to keep in it.
    let is_opened = use_mut_ref(|| true);
    use_effect_with(study.address(), move |address| {
        if !is_opened.replace(false) {
            host::show_address(address);
        }
    });

    let rules = study.game.rules();
    let is_known = session.is_known() && (!session.has_account() || agenda.is_known());
    let Some(game) = line::preset_of(rules).and_then(|it| agenda.running_rated_game(it)) else {
        // Without a server there is nobody to ask, and the board must work offline.
        return html! {
            if is_known || is_down {
                <StudyBoard {study} />
            } else {
                <h1 class="visually-hidden">{ t!("analysis-title") }</h1>
                <ui::Loading />
            }
        };
    };
    let choose = Callback::from({
        let is_choosing = is_choosing.setter();
        move |open| is_choosing.set(open)
    });
    let on_open = choose.reform(move |board| {
        study.dispatch(Action::Open(board));
        false
    });
    html! {
        <div class="state state-page">
            <span class="state-mark">{ ui::icon("lock") }</span>
            <h1>{ t!("analysis-paused") }</h1>
            <p>{ t!("refusal-rated-game-running") }</p>
            <a class="button button-primary" href={Route::game(game.id).path()}>{ t!("analysis-go-to-game") }</a>
            <button type="button" class="button" onclick={choose.reform(|_| true)}>{ t!("analysis-other-rules") }</button>
            if *is_choosing {
                <SetupDialog {rules} {on_open} on_close={choose.reform(|()| false)} />
            }
        </div>
    }
}
