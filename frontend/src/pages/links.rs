use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlAnchorElement};
use yew::prelude::*;
use yew_router::{
    history::{BrowserHistory, History},
    prelude::*,
};

use crate::{host, route::Route};

/// Follows every plain `<a>` to a page of this app without a reload, the prerendered ones too.
#[component]
pub fn Links() -> Html {
    use_effect_with((), |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            EventListener::new_with_options(&host::window(), "click", options, |event| {
                if let Some(address) = event.dyn_ref().and_then(address_within_app) {
                    event.prevent_default();
                    BrowserHistory::new().push(address);
                }
            });
        || drop(listener)
    });
    let location = use_location();
    use_effect_with(location.map(|location| location.path().to_owned()), |_| host::arrived());
    Html::default()
}

fn address_within_app(click: &MouseEvent) -> Option<String> {
    let modified = click.ctrl_key() || click.meta_key() || click.shift_key() || click.alt_key();
    let link: HtmlAnchorElement =
        click.target_dyn_into::<Element>()?.closest("a[href]").ok()??.dyn_into().ok()?;
    let for_the_browser = modified
        || click.default_prevented()
        || link.has_attribute("target")
        || link.has_attribute("download")
        || !link.hash().is_empty()
        || !link.href().starts_with(&host::absolute("/"));
    (!for_the_browser && Route::recognize(&link.pathname()).is_some())
        .then(|| link.pathname() + &link.search())
}
