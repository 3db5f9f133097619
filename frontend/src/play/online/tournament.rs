//! A tournament game's place in its tournament, and the way back there.

use domain::{Seat, Status, TournamentId};
use gloo_timers::callback::Timeout;
use yew::prelude::*;
use yew_router::hooks::use_route;

use super::LiveGame;
use crate::{
    api::{operation, use_query, wire},
    route::Route,
    t,
    ui::icon,
};

mod operations {
    use super::{operation, wire::*};

    operation!(GameTournament, "queries/game-tournament.graphql");
}

/// Long enough to see how the game ended.
const BEFORE_RETURN_MS: u32 = 4000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub tournament: TournamentId,
}

#[component]
pub fn TournamentBanner(&Props { ref game, tournament }: &Props) -> Html {
    let (id, seat) = (game.id().to_string(), game.seat().unwrap_or(Seat::First).into());
    let query = use_query::<operations::GameTournament>(operations::game_tournament::Variables {
        id,
        seat,
    });
    let is_over = game.confirmed().status() == Status::Finished;
    // Someone who opens a finished game wants to look at it.
    let was_playing = *use_state(|| !is_over);
    let is_on_its_page = use_route::<Route>() == Some(Route::game(game.id()));
    let returns = is_over && was_playing && is_on_its_page && game.seat().is_some();
    use_effect_with(returns, move |&returns| {
        let timer = returns
            .then(|| Timeout::new(BEFORE_RETURN_MS, move || Route::tournament(tournament).go()));
        || drop(timer)
    });

    let found = query.data().and_then(|data| data.game.as_ref());
    let name = found.and_then(|it| it.tournament.as_ref()).map(|it| it.name.clone());
    html! {
        <p class="tournament-banner small">
            <a href={Route::tournament(tournament).path()}>
                { icon("trophy") }<bdi>{ name.unwrap_or_else(|| t!("tournament")) }</bdi>
            </a>
            if let Some(round) = found.and_then(|it| it.tournament_round) {
                <span>{ t!("tournament-round", round = round) }</span>
            }
            if let Some(rank) = found.and_then(|it| it.tournament_rank).filter(|_| game.seat().is_some()) {
                <span>{ t!("tournament-your-rank", rank = rank) }</span>
            }
            if returns {
                <span role="status">{ t!("tournament-returning") }</span>
            }
        </p>
    }
}
