//! Gridfold's web app. Each binary in `src/bin` starts one part of it.

pub mod battleship;
pub mod device;
pub mod host;
pub mod i18n;
pub mod line;
pub mod online;
pub mod opponent_field;
pub mod preferences;
pub mod replay;
pub mod settings;
pub mod storage;
pub mod telemetry;
pub mod thought;
pub mod ui;

use yew::prelude::*;

/// Replaces the prerendered content of `#app` with the live `App`.
pub fn start<App: BaseComponent<Properties = ()>>() {
    yew::set_custom_panic_hook(Box::new(|panic| host::crash(&panic.to_string())));
    let root = host::element("app").expect("every page has an #app");
    yew::Renderer::<Root<App>>::with_root(root).render();
}

#[component]
fn Root<App: BaseComponent<Properties = ()>>() -> Html {
    html! { <><App /><ui::Toasts /></> }
}
