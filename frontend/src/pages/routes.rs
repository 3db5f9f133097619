//! The page of each route.

use domain::GameId;
use yew::prelude::*;

use super::{
    account_link::AccountLink,
    admin::Admin,
    analysis::AnalysisScreen,
    home::Home,
    leaderboard::Leaderboard,
    moderation::Moderation,
    profile::ProfileScreen,
    puzzles::PuzzleScreen,
    settings::Settings,
    tournaments::{TournamentScreen, Tournaments},
    watch::Watch,
};
use crate::{
    host,
    play::online::{self, GameScreen},
    route::Route,
};

/// For the entry that a link to a game opens, which is small because it has no other page. Any other
/// comes from the server, with the whole app.
pub fn game_page(route: Route) -> Html {
    let Route::Game { id } = route else {
        _ = host::window().location().reload();
        return Html::default();
    };
    game(&id)
}

pub fn any_page(route: Route) -> Html {
    match route {
        Route::Home => html! { <Home /> },
        Route::Game { id } => game(&id),
        Route::Analysis => html! { <AnalysisScreen /> },
        Route::Puzzles => html! { <PuzzleScreen /> },
        Route::Puzzle { id } => html! { <PuzzleScreen id={Some(id)} /> },
        Route::Watch => html! { <Watch /> },
        Route::Tournaments => html! { <Tournaments /> },
        Route::Tournament { id } => html! { <TournamentScreen key={id.clone()} id={id.clone()} /> },
        Route::Leaderboard => html! { <Leaderboard /> },
        Route::Player { name } => {
            html! { <ProfileScreen key={name.clone()} name={name.clone()} /> }
        }
        Route::Moderation => html! { <Moderation /> },
        Route::Admin => html! { <Admin /> },
        Route::AccountLink { purpose } => html! { <AccountLink {purpose} /> },
        Route::Settings => html! { <Settings /> },
    }
}

fn game(id: &str) -> Html {
    match id.parse::<GameId>() {
        Ok(id) => html! { <GameScreen key={id.bits()} {id} /> },
        Err(_) => online::missing(),
    }
}
