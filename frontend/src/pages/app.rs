use yew::prelude::*;
use yew_router::prelude::*;

use crate::{
    api::{
        session::{SessionProvider, use_session},
        site::{SiteProvider, use_site},
    },
    pages::{
        agenda::{AgendaProvider, NextTurn, Notices},
        bell::{Bell, ReportsBadge},
        closed::ClosedSite,
        links::Links,
    },
    play::online::outbox,
    route::Route,
    ui::{
        self,
        account::{Account, BanNotice},
        connection::ConnectionNotice,
    },
};

/// Runs the app that talks to the server, with `page` drawing each route.
pub fn start(page: fn(Route) -> Html) {
    wasm_bindgen_futures::spawn_local(async move {
        crate::host::turn().await;
        let page = Callback::from(page);
        crate::start(html! {
            <ui::Later shows_loading=true>
                <BrowserRouter>
                    <ui::Later shows_loading=true><SessionProvider><SiteProvider><Pages {page} /></SiteProvider></SessionProvider></ui::Later>
                    <ui::Later><Links /></ui::Later>
                </BrowserRouter>
            </ui::Later>
        });
    });
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Callback<Route, Html>,
}

#[component]
fn Pages(Props { page }: &Props) -> Html {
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
                    <ui::Later shows_loading=true><Switch<Route> render={page.clone()} /></ui::Later>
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
