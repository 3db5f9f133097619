use yew::prelude::*;

use crate::{api::ban::use_ban, t, ui};

/// Tells a player why they have been signed out.
#[component]
pub fn BanNotice() -> Html {
    let (is_unread, on_close) = use_ban();
    html! {
        if is_unread {
            <ui::Dialog title={t!("banned-title")} {on_close}><p>{ t!("banned-text") }</p></ui::Dialog>
        }
    }
}
