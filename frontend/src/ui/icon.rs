use yew::prelude::*;

/// A decorative icon from `pages/parts/icons.svg`.
pub fn icon(name: &str) -> Html {
    html! {
        <svg class={format!("icon icon-{name}")} aria-hidden="true"><use href={format!("#icon-{name}")} /></svg>
    }
}
