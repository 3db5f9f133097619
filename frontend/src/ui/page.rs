//! Hooks into the prerendered page around the app.

use yew::prelude::*;

use crate::host;

/// Names the browser's tab.
#[hook]
pub fn use_title(title: String) {
    use_effect_with(title, |title| {
        host::document().set_title(&format!("{title} · Gridfold"));
        || host::document().set_title("Gridfold")
    });
}

/// Shows the home page's prerendered hero and pictures while the caller is mounted.
#[hook]
pub fn use_intro() {
    fn show(shown: bool) {
        let _ =
            host::element("intro").map(|intro| intro.toggle_attribute_with_force("hidden", !shown));
    }
    use_effect_with((), |()| {
        show(true);
        || show(false)
    });
}

/// Holds back a new release of the app while a game is under way.
#[hook]
pub fn use_playing(playing: bool) {
    use_effect_with(playing, |&playing| {
        host::set_playing(playing);
        || host::set_playing(false)
    });
}
