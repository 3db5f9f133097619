//! The buttons and dialogs around a board.

use yew::prelude::*;

use super::{Dialog, icon};
use crate::t;

/// A state's value, and a callback that sets it.
#[hook]
pub fn use_value<T, F>(initial: F) -> (T, Callback<T>)
where
    T: Clone + 'static,
    F: FnOnce() -> T,
{
    let state = use_state(initial);
    ((*state).clone(), Callback::from(move |value| state.set(value)))
}

/// Without a callback it is `aria-disabled`, which unlike `disabled` keeps the focus.
pub fn button(mark: &str, label: String, onclick: impl Into<Option<Callback<()>>>) -> Html {
    let onclick = onclick.into().map(|onclick| onclick.reform(drop));
    html! {
        <button type="button" class="button" aria-disabled={onclick.is_none().then_some("true")} {onclick}>
            if !mark.is_empty() { { icon(mark) } }
            { label }
        </button>
    }
}

/// A whole page that says why there is no board, with the ways out.
pub fn blocked_page(title: String, text: String, actions: Html) -> Html {
    html! {
        <div class="state state-page">
            <span class="state-mark">{ icon("lock") }</span>
            <h1>{ title }</h1>
            <p>{ text }</p>
            { actions }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FormDialogProps {
    pub title: AttrValue,
    /// The label of the submit button.
    pub action: AttrValue,
    #[prop_or("button-primary")]
    pub class: &'static str,
    #[prop_or_else(|| t!("cancel").into())]
    pub cancel: AttrValue,
    /// `None` while the form cannot be submitted.
    pub on_submit: Option<Callback<()>>,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// A dialog with a form that closes when it is submitted.
#[component]
pub fn FormDialog(props: &FormDialogProps) -> Html {
    let (on_submit, on_close) = (props.on_submit.clone(), props.on_close.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(on_submit) = &on_submit {
            on_close.emit(());
            on_submit.emit(());
        }
    };
    html! {
        <Dialog title={&props.title} on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                { props.children.clone() }
                <div class="dialog-actions">
                    { button("", props.cancel.to_string(), props.on_close.clone()) }
                    <button class={classes!("button", props.class)} aria-disabled={props.on_submit.is_none().then_some("true")}>{ &props.action }</button>
                </div>
            </form>
        </Dialog>
    }
}
