use domain::GameId;
use yew::prelude::*;
use yew_router::prelude::*;

use crate::{
    api::session::{SessionProvider, use_session},
    pages::{
        agenda::{AgendaProvider, NextTurn, Notices},
        analysis::AnalysisScreen,
        home::Home,
        leaderboard::Leaderboard,
        links::Links,
        moderation::Moderation,
        profile::ProfileScreen,
        settings::Settings,
        tournaments::{TournamentScreen, Tournaments},
        watch::Watch,
    },
    play::online::{self, GameScreen, outbox},
    route::Route,
    ui::{
        self,
        account::{Account, BanNotice},
        connection::ConnectionNotice,
    },
};

#[component]
pub fn App() -> Html {
    html! {
        <ui::Later shows_loading=true>
            <BrowserRouter>
                <ui::Later shows_loading=true><SessionProvider><Pages /></SessionProvider></ui::Later>
                <ui::Later><Links /></ui::Later>
            </BrowserRouter>
        </ui::Later>
    }
}

#[component]
fn Pages() -> Html {
    let (session, route) = (use_session(), use_route::<Route>());
    use_effect_with(session.viewer_id(), move |viewer| {
        if let &Some(viewer) = viewer {
            outbox::resume(viewer, |game| route == Some(Route::game(game)));
        }
    });
    html! {
        <ui::Later shows_loading=true>
            <AgendaProvider>
                <ui::Later><Notices /></ui::Later>
                <ui::Later shows_loading=true><Switch<Route> render={page} /></ui::Later>
                <ui::Later>
                    <ui::AccountSlot><NextTurn /><Account /></ui::AccountSlot>
                    <ConnectionNotice />
                    <BanNotice />
                </ui::Later>
            </AgendaProvider>
        </ui::Later>
    }
}

fn page(route: Route) -> Html {
    match route {
        Route::Home => html! { <Home /> },
        Route::Game { id } => match id.parse::<GameId>() {
            Ok(id) => html! { <GameScreen key={id.bits()} {id} /> },
            Err(_) => online::missing(),
        },
        Route::Analysis => html! { <AnalysisScreen /> },
        Route::Watch => html! { <Watch /> },
        Route::Tournaments => html! { <Tournaments /> },
        Route::Tournament { id } => html! { <TournamentScreen key={id.clone()} id={id.clone()} /> },
        Route::Leaderboard => html! { <Leaderboard /> },
        Route::Player { name } => {
            html! { <ProfileScreen key={name.clone()} name={name.clone()} /> }
        }
        Route::Moderation => html! { <Moderation /> },
        Route::Settings => html! { <Settings /> },
    }
}
