use yew::prelude::*;

use super::icon;
use crate::{
    api::{
        Failure,
        proxy::{MissingHeader, use_missing_header},
        use_connection,
    },
    host, t,
};

/// Says in the page's status region that the server is unreachable, or which header its proxy drops.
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
        Ok(Some(region)) => {
            create_portal(html! { <p class="pill connection">{ icon(mark) }{ text }</p> }, region)
        }
        _ => Html::default(),
    }
}
