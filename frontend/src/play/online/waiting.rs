use std::rc::Rc;

use domain::{Action, Board, Seat, Visibility};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{JoinButton, LiveGame, cast::Cast};
use crate::{
    host,
    route::Route,
    t,
    ui::{self, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub cast: Rc<Cast>,
}

/// The free seat: a link to pass on for its player, and the way in for anyone else.
#[component]
pub fn Waiting(Props { game, cast }: &Props) -> Html {
    let settings = game.confirmed().settings();
    let may_join = game.allows(Action::Join) || game.seat().is_none() && settings.invited.is_none();
    let awaited = settings.invited.filter(|&invited| game.confirmed().seat_of(invited).is_none());
    let path = Route::game(game.id()).path();
    // A duel frees a seat only before any shot, so it has no position to take over.
    let history = match game.confirmed().board() {
        Board::Line(board) => board.history(),
        _ => &[],
    };
    let is_free = |seat: Seat| game.confirmed().player(seat).is_none();
    let (moves, has_leaver_moved) = (history.len(), history.iter().any(|it| is_free(it.seat)));
    let label = if moves > 0 { t!("take-over-seat") } else { t!("join-game") };
    let content = if may_join {
        html! {
            <>
                <JoinButton id={game.id()} rated={settings.rated} {label} />
                if game.allows(Action::DeclineInvitation) {
                    <button type="button" class="button" onclick={game.on(Action::DeclineInvitation)}>{ t!("decline") }</button>
                }
            </>
        }
    } else if settings.invited.is_some() {
        match awaited.and_then(|invited| cast.member(invited)) {
            Some(member) => html! { <p>{ t!("waiting-invited", name = member.player.name()) }</p> },
            None => html! { <p>{ t!("refusal-seat-reserved") }</p> },
        }
    } else if settings.visibility == Visibility::Private {
        html! { <p>{ t!("waiting-private") }</p> }
    } else {
        let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        html! {
            <>
                <label class="field">
                    <span>{ t!("invitation-link") }</span>
                    <input readonly=true dir="ltr" value={host::absolute(&path)} onfocus={select} />
                </label>
                <button type="button" class="button button-primary" onclick={move |_| ui::copy_link(&path)}>
                    { icon("link") }{ t!("copy") }
                </button>
            </>
        }
    };
    html! {
        <>
            if may_join && moves > 0 {
                <p class="notice small">
                    { t!("take-over-text", count = moves) }
                    if has_leaver_moved { { " " }{ t!("take-over-loss") } }
                </p>
            }
            <div class="waiting">{ content }</div>
        </>
    }
}
