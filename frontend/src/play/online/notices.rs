//! What the page asks of the viewer or warns them about: a free seat, offers, an absent opponent
//! and unsent commands.

use std::rc::Rc;

use domain::{Absence, Action, Offer, Seat, Visibility};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Countdown, JoinButton, LiveGame, players::Players, words};
use crate::{
    api::server_time::{self, use_redraw},
    host,
    route::Route,
    t,
    ui::{self, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub players: Rc<Players>,
}

/// The free seat: a link to pass on for its player, and the way in for anyone else.
#[component]
pub fn Waiting(Props { game, players }: &Props) -> Html {
    let settings = game.confirmed().settings();
    let may_join = game.allows(Action::Join) || game.seat().is_none() && settings.invited.is_none();
    let awaited = settings.invited.filter(|&invited| game.confirmed().seat_of(invited).is_none());
    let path = Route::game(game.id()).path();
    let board = game.confirmed().board();
    // A duel frees a seat only before any shot, so it has no position to take over.
    let moves = board.position().map_or(0, |position| position.history().len());
    let has_leaver_moved = Seat::BOTH
        .into_iter()
        .any(|seat| game.confirmed().player(seat).is_none() && board.has_moved(seat));
    let label = if moves > 0 { t!("take-over-seat") } else { t!("join-game") };
    let content = if may_join {
        html! {
            <>
                <JoinButton id={game.id()} rated={settings.rated} {label} />
                if game.allows(Action::DeclineInvitation) {
                    { ui::button("", t!("decline"), game.on(Action::DeclineInvitation)) }
                }
            </>
        }
    } else if settings.invited.is_some() {
        match awaited.and_then(|invited| players.get(invited)) {
            Some(player) => {
                html! { <p>{ t!("waiting-invited", name = player.profile.name()) }</p> }
            }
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

/// The open offers, with the answers that the viewer may give.
#[component]
pub fn Offers(Props { game, players }: &Props) -> Html {
    let notice = |&Offer { kind, seat, version }: &Offer| {
        let (kind, is_own) = (words::offer_kind(kind), game.seat() == Some(seat));
        let dismiss = game.on(Action::DismissOffer(version));
        html! {
            <div key={version.0} class={classes!("notice", (!is_own).then_some("offer"))}>
                if is_own {
                    <p>{ t!("offer-yours", kind = kind) }</p>
                    { ui::button("", t!("offer-withdraw"), dismiss) }
                } else {
                    <p>{ t!("offer-theirs", kind = kind, name = players.name(game.shown(), seat)) }</p>
                    if game.seat().is_some() {
                        <div class="cluster">
                            <button type="button" class="button button-primary" onclick={game.on(Action::AcceptOffer(version))}>{ t!("accept") }</button>
                            { ui::button("", t!("decline"), dismiss) }
                        </div>
                    }
                }
            </div>
        }
    };
    game.shown().open_offers().iter().map(notice).collect()
}

#[derive(PartialEq, Properties)]
pub struct AbsenceProps {
    pub game: LiveGame,
    pub absence: Absence,
    /// Of the absent player.
    pub name: AttrValue,
}

/// The countdown for a player who has lost their connection, and then the claim.
#[component]
pub fn AbsenceNotice(AbsenceProps { game, absence, name }: &AbsenceProps) -> Html {
    let left = absence.claimable_at.since(server_time::now());
    use_redraw((left > 0).then_some(left));
    let text = if left > 0 {
        t!("absence-counting", name = name)
    } else {
        t!("absence-over", name = name)
    };
    use_effect_with(text.clone(), |text| ui::announce(text));
    html! {
        <div class="notice notice-warning">
            <p>{ text }</p>
            if left > 0 {
                <Countdown until={absence.claimable_at} />
            } else if game.seat().is_some() {
                <button type="button" class="button button-primary" onclick={game.on(Action::ClaimWin)}>{ t!("claim-win") }</button>
            }
        </div>
    }
}

/// For as long as the server is out of reach and something is unsent.
#[component]
pub fn UnsentNotice() -> Html {
    use_effect_with((), |()| ui::announce(&t!("unsent-notice")));
    html! { <div class="notice notice-warning"><p>{ t!("unsent-notice") }</p></div> }
}
