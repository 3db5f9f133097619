//! `/embed/game/ID` and `/embed/tournament/ID`, for frames on other sites.

use yew::prelude::*;
use yew_router::prelude::*;

use super::tournaments::TournamentScreen;
use crate::{
    api::session::SessionProvider,
    play::online::{self, EmbeddedGame},
};

#[derive(Clone, PartialEq, Routable)]
enum Page {
    #[at("/embed/game/:id")]
    Game { id: String },
    #[at("/embed/tournament/:id")]
    Tournament { id: String },
}

#[component]
pub fn Embedded() -> Html {
    let page = |page| match page {
        Page::Game { id } => id
            .parse::<domain::GameId>()
            .map_or_else(|_| online::missing(), |id| html! { <EmbeddedGame {id} /> }),
        Page::Tournament { id } => html! { <TournamentScreen {id} /> },
    };
    html! { <BrowserRouter><SessionProvider><Switch<Page> render={page} /></SessionProvider></BrowserRouter> }
}
