use yew::prelude::*;

use super::icon;
use crate::t;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The cause, in the visitor's language.
    pub message: AttrValue,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub on_retry: Option<Callback<()>>,
    /// Other ways out.
    #[prop_or_default]
    pub children: Html,
}

/// Stands in for content that could not be had.
#[component]
pub fn Failed(props: &Props) -> Html {
    html! {
        <div class="state" role="alert">
            <span class="state-mark state-mark-error">{ icon("warning") }</span>
            <p class="state-title">{ props.title.clone().unwrap_or_else(|| t!("failed-title").into()) }</p>
            <p>{ props.message.clone() }</p>
            if let Some(on_retry) = &props.on_retry {
                <button type="button" class="button" onclick={on_retry.reform(|_| ())}>{ t!("try-again") }</button>
            }
            { props.children.clone() }
        </div>
    }
}
