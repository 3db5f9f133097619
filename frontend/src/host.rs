//! The page around the app, and what `static/scripts/start.js` lends to it.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Element, HtmlElement, Window};
use yew::NodeRef;

#[wasm_bindgen(js_namespace = gridfold)]
extern "C" {
    pub(crate) fn translate(key: &str, pairs: &Array) -> Option<String>;
    pub(crate) fn number(value: f64) -> String;
    pub(crate) fn date(instant: &str, with_time: bool) -> String;
    pub(crate) fn ago(instant: &str) -> String;
    pub(crate) fn arrived();
    pub(crate) fn crash(cause: &str);
    pub(crate) fn count(event: &str);
    #[wasm_bindgen(js_name = hasPrivacySignal)]
    pub(crate) fn has_privacy_signal() -> bool;
    #[wasm_bindgen(js_name = rememberLanguage)]
    pub(crate) fn remember_language(tag: &str) -> Promise;
    #[wasm_bindgen(js_name = setPlaying)]
    pub(crate) fn set_playing(playing: bool);
    #[wasm_bindgen(js_name = subscribeToPush)]
    pub(crate) fn subscribe_to_push(key: &str) -> Promise;
    #[wasm_bindgen(js_name = takeTurn)]
    pub(crate) fn take_turn() -> Option<Promise>;
    pub(crate) fn think(
        position: &[u8],
        level: u8,
        millis: u32,
        listener: &Closure<dyn Fn(Option<String>, bool)>,
    ) -> Function;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = applyTheme)]
    pub(crate) fn apply_theme(name: &str);
}

/// While the app is starting, goes on in a browser task of its own.
pub async fn turn() {
    if let Some(turn) = take_turn() {
        _ = JsFuture::from(turn).await;
    }
}

pub fn window() -> Window {
    web_sys::window().expect("the app runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn element(id: &str) -> Option<Element> {
    document().get_element_by_id(id)
}

/// Whether this is a page for another site's frame, which acts for nobody.
pub fn is_embedded() -> bool {
    window().location().pathname().is_ok_and(|path| path.starts_with("/embed/"))
}

/// The full address of `path` on this server, to share.
pub fn absolute(path: &str) -> String {
    window().location().origin().unwrap_or_default() + path
}

/// The decoded value of `name` in the address's query.
pub fn query(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Sets a CSS variable through the CSSOM, since the content security policy blocks `style="…"`.
pub fn set_variable(node: &NodeRef, name: &str, value: i32) {
    if let Some(element) = node.cast::<HtmlElement>() {
        let _ = element.style().set_property(name, &value.to_string());
    }
}

/// Gives the focus a place when the control that had it goes away.
pub fn focus_main() {
    let _ = element("main").map(|main| main.unchecked_into::<HtmlElement>().focus());
}

/// Replaces the address, without loading anything.
pub fn show_address(address: &str) {
    let window = window();
    if window.location().href().is_ok_and(|shown| shown != absolute(address))
        && let Ok(history) = window.history()
    {
        let state = history.state().unwrap_or(JsValue::NULL);
        let _ = history.replace_state_with_url(&state, "", Some(address));
    }
}
