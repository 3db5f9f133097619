//! Gridfold's web app. Each binary in `src/bin` starts one part of it.

pub mod api;
pub mod engine_request;
pub mod games;
pub mod host;
pub mod i18n;
pub mod pages;
pub mod play;
pub mod preferences;
pub mod route;
pub mod storage;
pub mod ui;

use yew::prelude::*;

/// Replaces the prerendered content of `#app` with the live app.
pub fn start(app: Html) {
    yew::set_custom_panic_hook(Box::new(|panic| host::crash(&panic.to_string())));
    let root = host::element("app").expect("every page has an #app");
    yew::Renderer::<Root>::with_root_and_props(root, html::ChildrenProps { children: app })
        .render();
}

#[component]
fn Root(props: &html::ChildrenProps) -> Html {
    html! { <>{ props.children.clone() }<ui::Toasts /></> }
}
