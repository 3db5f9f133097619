use domain::{Absence, Action};
use yew::prelude::*;

use super::{LiveGame, countdown::Countdown};
use crate::{
    api::server_time::{self, use_redraw},
    t, ui,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub absence: Absence,
    /// Of the absent player.
    pub name: AttrValue,
}

/// The countdown for a player who has lost their connection, and then the claim.
#[component]
pub fn AbsenceNotice(Props { game, absence, name }: &Props) -> Html {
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
