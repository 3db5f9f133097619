use domain::GameId;
use yew::prelude::*;
use yew_router::prelude::*;

use super::{
    Route,
    agenda::{AgendaProvider, NextTurn, Notices},
    community,
    connection::ConnectionNotice,
    game::{self, GameScreen},
    links::Links,
    lobby::Home,
    session::{Account, SessionProvider},
    watch::Watch,
};
use crate::{settings::DeviceSettings, t, ui};

#[component]
pub fn App() -> Html {
    html! {
        <BrowserRouter>
            <SessionProvider>
                <AgendaProvider>
                    <Notices />
                    <Switch<Route> render={page} />
                    <ui::AccountSlot><NextTurn /><Account /></ui::AccountSlot>
                    <ConnectionNotice />
                    <Links />
                </AgendaProvider>
            </SessionProvider>
        </BrowserRouter>
    }
}

fn page(route: Route) -> Html {
    match route {
        Route::Home => html! { <Home /> },
        Route::Game { id } => match id.parse::<GameId>() {
            Ok(id) => html! { <GameScreen key={id.bits()} {id} /> },
            Err(_) => game::missing(),
        },
        Route::Watch => html! { <Watch /> },
        Route::Leaderboard => html! { <community::Leaderboard /> },
        Route::Player { name } => {
            html! { <community::ProfileScreen key={name.clone()} name={name.clone()} /> }
        }
        Route::Moderation => html! { <community::Moderation /> },
        Route::Settings => html! { <Settings /> },
    }
}

#[component]
fn Settings() -> Html {
    ui::use_title(t!("settings-title"));
    html! { <div class="narrow stack"><h1>{ t!("settings-title") }</h1><DeviceSettings /><community::AccountSettings /></div> }
}
