use yew::prelude::*;

use crate::t;

/// Stands in for content that is on its way.
#[component]
pub fn Loading() -> Html {
    html! { <div class="state" role="status"><span class="spinner" /><p>{ t!("loading") }</p></div> }
}
