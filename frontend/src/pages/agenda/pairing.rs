//! Takes a player to a game that has begun without them: a tournament's, or a rematch.

use gloo_timers::callback::Timeout;
use yew::prelude::*;
use yew_router::hooks::use_route;

use super::state::Snapshot;
use crate::{
    api::GameSummary,
    host,
    play::online::use_accepted_rematch,
    route::Route,
    t,
    ui::{
        sound::{self, Sound},
        toast,
    },
};

/// Long enough to see how the game before ended.
const AFTER_A_GAME_MS: u32 = 2000;

#[hook]
pub fn use_tournament_games(agenda: &Snapshot) {
    let route = use_route::<Route>();
    let is_paired = |game: &&GameSummary| {
        agenda.paired.iter().any(|it| it.id == game.id && it.tournament.is_some())
    };
    // A game that is played over days can wait, and so can one that the viewer has left on purpose.
    let is_urgent = |game: &&GameSummary| {
        game.move_count < 2 && game.time_control.is_some_and(|control| control.is_live())
    };
    let due = agenda.games.iter().filter(is_paired).find(is_urgent).map(|game| game.id);
    let is_busy = agenda.games.iter().any(|game| route == Some(Route::game(game.id)));

    use_effect_with(due, move |&due| {
        let due =
            due.filter(|&id| route != Some(Route::game(id)) && host::query("projector").is_none());
        let timer = due.and_then(|id| {
            sound::play(Sound::Notice);
            if is_busy {
                toast::info(t!("tournament-paired"));
                return None;
            }
            let wait = if matches!(route, Some(Route::Game { .. })) { AFTER_A_GAME_MS } else { 0 };
            Some(Timeout::new(wait, move || Route::game(id).go()))
        });
        || drop(timer)
    });
}

#[hook]
pub fn use_rematches(agenda: &Snapshot) {
    let route = use_route::<Route>();
    let is_busy = agenda.games.iter().any(|game| route == Some(Route::game(game.id)));
    let on_accepted = move |id| {
        sound::play(Sound::Notice);
        if is_busy { toast::info(t!("news-rematch")) } else { Route::game(id).go() }
    };
    use_accepted_rematch(route, on_accepted.into());
}
