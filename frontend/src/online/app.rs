use yew::prelude::*;
use yew_router::prelude::*;

use super::{Route, links::Links};
use crate::{settings::DeviceSettings, t, ui};

#[component]
pub fn App() -> Html {
    html! { <BrowserRouter><Switch<Route> render={page} /><Links /></BrowserRouter> }
}

fn page(route: Route) -> Html {
    match route {
        Route::Home => html! { <Home /> },
        Route::Game { .. } => html! { <ui::Loading /> },
        Route::Settings => html! { <Settings /> },
    }
}

#[component]
fn Home() -> Html {
    ui::use_intro();
    html! {}
}

#[component]
fn Settings() -> Html {
    ui::use_title(t!("settings-title"));
    html! { <div class="narrow stack"><h1>{ t!("settings-title") }</h1><DeviceSettings /></div> }
}
