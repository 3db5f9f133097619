//! What a page shows in place of content that is loading, missing or has failed.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::icon;
use crate::{host, t};

/// Shown while content loads.
#[component]
pub fn Loading() -> Html {
    html! { <div class="state" role="status"><span class="spinner" /><p>{ t!("loading") }</p></div> }
}

#[derive(PartialEq, Properties)]
pub struct EmptyProps {
    pub title: AttrValue,
    #[prop_or("grid")]
    pub icon: &'static str,
    /// A paragraph or a button that says what to do next.
    #[prop_or_default]
    pub children: Html,
}

/// Shown in place of an empty list.
#[component]
pub fn Empty(props: &EmptyProps) -> Html {
    html! {
        <div class="state">
            <span class="state-mark">{ icon(props.icon) }</span>
            <p class="state-title">{ props.title.clone() }</p>
            { props.children.clone() }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FailedProps {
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

/// Shown when content failed to load.
#[component]
pub fn Failed(props: &FailedProps) -> Html {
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

#[derive(PartialEq, Properties)]
pub struct LaterProps {
    #[prop_or_default]
    pub shows_loading: bool,
    pub children: Html,
}

/// While the app is starting, draws its children in a browser task of their own, so that input is
/// answered in between. Afterwards it draws them at once.
#[component]
pub fn Later(props: &LaterProps) -> Html {
    let (turn, redraw) = (use_mut_ref(host::take_turn), use_force_update());
    let is_due = turn.borrow().is_none();
    use_effect_with((), move |()| {
        let promise = turn.borrow().clone();
        if let Some(promise) = promise {
            spawn_local(async move {
                let _ = JsFuture::from(promise).await;
                turn.take();
                redraw.force_update();
            });
        }
    });
    match (is_due, props.shows_loading) {
        (true, _) => props.children.clone(),
        (false, true) => html! { <Loading /> },
        (false, false) => Html::default(),
    }
}
