use domain::GameId;
use yew::prelude::*;
use yew_router::prelude::*;

use crate::{
    api::{
        session::{SessionProvider, use_session},
        site::{SiteProvider, use_site},
    },
    pages::{
        account_link::AccountLink,
        admin::Admin,
        agenda::{AgendaProvider, NextTurn, Notices},
        analysis::AnalysisScreen,
        bell::{Bell, ReportsBadge},
        closed::ClosedSite,
        embedded::Embedded,
        home::Home,
        leaderboard::Leaderboard,
        links::Links,
        moderation::Moderation,
        profile::ProfileScreen,
        puzzles::PuzzleScreen,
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
    if crate::host::is_embedded() {
        return html! { <Embedded /> };
    }
    html! {
        <ui::Later shows_loading=true>
            <BrowserRouter>
                <ui::Later shows_loading=true><SessionProvider><SiteProvider><Pages /></SiteProvider></SessionProvider></ui::Later>
                <ui::Later><Links /></ui::Later>
            </BrowserRouter>
        </ui::Later>
    }
}

#[component]
fn Pages() -> Html {
    let (session, route) = (use_session(), use_route::<Route>());
    let site = use_site();
    let is_for_anyone = matches!(route, Some(Route::AccountLink { .. } | Route::Settings));
    let is_kept_out =
        site.is_closed() && session.is_known() && session.viewer().is_none() && !is_for_anyone;
    use_effect_with(session.viewer_id(), move |viewer| {
        if let &Some(viewer) = viewer {
            outbox::resume(viewer, |game| route == Some(Route::game(game)));
        }
    });
    html! {
        <ui::Later shows_loading=true>
            <AgendaProvider>
                <ui::Later><Notices /></ui::Later>
                if let Some(notice) = site.settings.and_then(|it| it.notice) {
                    <p class="notice notice-warning site-notice" dir="auto">{ notice }</p>
                }
                if is_kept_out {
                    <ClosedSite />
                } else {
                    <ui::Later shows_loading=true><Switch<Route> render={page} /></ui::Later>
                }
                <ui::Later>
                    <ui::AccountSlot><NextTurn /><ReportsBadge /><Bell /><Account /></ui::AccountSlot>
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
