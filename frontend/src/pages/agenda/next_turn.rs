use yew::prelude::*;
use yew_router::hooks::use_route;

use super::use_agenda;
use crate::{i18n, route::Route, t, ui::icon};

/// Counts the other games that wait for the viewer, and leads to the oldest of them.
#[component]
pub fn NextTurn() -> Html {
    let (agenda, route) = (use_agenda(), use_route::<Route>());
    let waiting = || {
        let games = agenda.games().iter();
        games.filter(|game| game.is_viewers_turn && route != Some(Route::game(game.id)))
    };
    let Some(next) = waiting().min_by_key(|game| &game.created_at) else { return Html::default() };
    let count = waiting().count();
    let label = t!("turns-waiting", count = count);
    html! {
        <a class="button next-turn" href={Route::game(next.id).path()} aria-label={label.clone()} title={label}>
            { icon("play") }{ i18n::number(count) }
        </a>
    }
}
