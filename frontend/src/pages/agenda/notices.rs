use domain::GameId;
use yew::prelude::*;
use yew_router::hooks::use_route;

use super::{invitation::Invitation, seeking::Seeking, use_agenda};
use crate::route::Route;

/// The seek, and one invitation at a time, over whatever page is open.
#[component]
pub fn Notices() -> Html {
    let (agenda, route) = (use_agenda(), use_route::<Route>());
    let put_off = use_state(Vec::<GameId>::new);
    let invitation = agenda
        .invitations()
        .iter()
        .find(|game| !put_off.contains(&game.id) && route != Some(Route::game(game.id)));
    let on_later = move |id| put_off.set([&put_off[..], &[id]].concat());
    html! {
        <div class="notices" aria-live="polite">
            if let Some(seek) = agenda.state.open_seek() {
                <Seeking {seek} />
            }
            if let Some(game) = invitation {
                <Invitation key={game.id.bits()} game={game.clone()} {on_later} />
            }
        </div>
    }
}
