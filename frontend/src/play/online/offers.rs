use std::rc::Rc;

use domain::{Action, Offer};
use yew::prelude::*;

use super::{LiveGame, cast::Cast, words};
use crate::t;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub cast: Rc<Cast>,
}

/// The open offers, with the answers that the viewer may give.
#[component]
pub fn Offers(Props { game, cast }: &Props) -> Html {
    let notice = |&Offer { kind, seat, version }: &Offer| {
        let (kind, is_own) = (words::offer_kind(kind), game.seat() == Some(seat));
        let dismiss = game.on(Action::DismissOffer(version));
        html! {
            <div key={version.0} class={classes!("notice", (!is_own).then_some("offer"))}>
                if is_own {
                    <p>{ t!("offer-yours", kind = kind) }</p>
                    <button type="button" class="button" onclick={dismiss}>{ t!("offer-withdraw") }</button>
                } else {
                    <p>{ t!("offer-theirs", kind = kind, name = cast.name(game.shown(), seat)) }</p>
                    if game.seat().is_some() {
                        <div class="cluster">
                            <button type="button" class="button button-primary" onclick={game.on(Action::AcceptOffer(version))}>{ t!("accept") }</button>
                            <button type="button" class="button" onclick={dismiss}>{ t!("decline") }</button>
                        </div>
                    }
                }
            </div>
        }
    };
    game.shown().open_offers().iter().map(notice).collect()
}
