use yew::prelude::*;

use super::api::use_connection;
use crate::{host, t, ui::icon};

/// Says, in the page's live status corner, that the server is out of reach.
#[component]
pub fn ConnectionNotice() -> Html {
    let is_down = use_connection().is_down();
    match host::document().query_selector(".site-status") {
        Ok(Some(corner)) if is_down => create_portal(
            html! { <p class="pill connection">{ icon("offline") }{ t!("reconnecting") }</p> },
            corner,
        ),
        _ => Html::default(),
    }
}
