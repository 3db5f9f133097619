use yew::prelude::*;

use crate::{
    api::{
        Failure,
        proxy::{MissingHeader, use_missing_header},
        use_connection,
    },
    host, t,
    ui::icon,
};

/// Says, in the page's live status corner, that the server is out of reach, or what its proxy lacks.
#[component]
pub fn ConnectionNotice() -> Html {
    let (missing, is_down) = (use_missing_header(), use_connection().is_down());
    let (mark, text) = match missing {
        Some(MissingHeader::Host) => ("warning", Failure::ProxyHost.to_text()),
        Some(MissingHeader::Upgrade) => ("warning", t!("failure-proxy-upgrade")),
        None if is_down => ("offline", t!("reconnecting")),
        None => return Html::default(),
    };
    match host::document().query_selector(".site-status") {
        Ok(Some(corner)) => {
            create_portal(html! { <p class="pill connection">{ icon(mark) }{ text }</p> }, corner)
        }
        _ => Html::default(),
    }
}
