//! Forms and buttons that run a mutation.

use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

use super::{Dialog, toast};
use crate::{
    api::{self, Failure, Request, Task, use_task},
    t,
};

/// A form at the moment that it was submitted.
pub struct Submitted(HtmlFormElement);

impl Submitted {
    /// The text in the control of this name.
    pub fn text(&self, name: &str) -> String {
        let data = FormData::new_with_form(&self.0).ok();
        data.and_then(|data| data.get(name).as_string()).unwrap_or_default()
    }

    pub fn clear(&self) {
        self.0.reset();
    }
}

/// A form's handler. What was typed stays in the form, and `task` keeps a failure for [`alert`].
pub fn on_submit<Input: Clone + 'static>(
    task: &Task,
    input: Input,
    work: impl AsyncFn(Input, Submitted) -> Result<(), Failure> + Copy + 'static,
) -> Callback<SubmitEvent> {
    let task = task.clone();
    Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        let (input, form) = (input.clone(), Submitted(event.target_unchecked_into()));
        task.run(async move { work(input, form).await });
    })
}

/// Why the last submission failed, if it did.
pub fn alert(task: &Task) -> Html {
    html! {
        if let Some(failure) = task.failure() {
            <p class="notice notice-danger" role="alert">{ failure.to_text() }</p>
        }
    }
}

/// The `aria-invalid` of the control that fills this input field.
pub fn invalid(task: &Task, field: &str) -> Option<&'static str> {
    task.failure().is_some_and(|failure| failure.concerns(field)).then_some("true")
}

pub fn password(
    task: &Task,
    name: &'static str,
    label: String,
    autocomplete: &'static str,
) -> Html {
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="password" {name} required=true {autocomplete} aria-invalid={invalid(task, name)} />
        </label>
    }
}

/// The foot of a form in a dialog.
pub fn dialog_actions(
    task: &Task,
    class: &'static str,
    label: String,
    on_cancel: &Callback<()>,
) -> Html {
    html! {
        <>
            { alert(task) }
            <div class="dialog-actions cluster-filled">
                <button type="button" class="button" onclick={on_cancel.reform(|_| ())}>{ t!("cancel") }</button>
                <button type="submit" class={classes!("button", class)} aria-disabled={task.aria_disabled()}>{ label }</button>
            </div>
        </>
    }
}

/// A mutation whose reply does not matter, the toast that confirms it, and a callback for its success.
#[derive(Clone, PartialEq)]
pub struct Command {
    request: Request,
    confirmation: String,
    on_done: Callback<()>,
}

impl Command {
    pub fn new<O: api::Operation>(
        variables: O::Variables,
        confirmation: String,
        on_done: &Callback<()>,
    ) -> Self {
        Self { request: Request::new::<O>(variables), confirmation, on_done: on_done.clone() }
    }

    pub async fn run(self) -> Result<(), Failure> {
        api::send(&self.request).await?;
        toast::success(self.confirmation);
        self.on_done.emit(());
        Ok(())
    }

    pub fn button(self, task: &Task, class: &'static str, label: impl Into<Html>) -> Html {
        html! {
            <button type="button" class={classes!("button", class)} aria-disabled={task.aria_disabled()} onclick={task.on_click(self, Self::run)}>
                { label.into() }
            </button>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ConfirmProps {
    pub command: Command,
    pub title: AttrValue,
    /// The label of the button that runs the command.
    pub action: String,
    #[prop_or("button-danger")]
    pub class: &'static str,
    pub on_close: Callback<()>,
    /// What the command will do.
    pub children: Html,
}

/// Asks before it runs a command.
#[component]
pub fn ConfirmDialog(props: &ConfirmProps) -> Html {
    let task = use_task();
    let input = (props.command.clone(), props.on_close.clone());
    let onsubmit = on_submit(&task, input, async |(command, on_close), _| {
        command.run().await.map(|()| on_close.emit(()))
    });
    html! {
        <Dialog title={&props.title} on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                { props.children.clone() }
                { dialog_actions(&task, props.class, props.action.clone(), &props.on_close) }
            </form>
        </Dialog>
    }
}
