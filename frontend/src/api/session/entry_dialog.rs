use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::use_session;
use crate::{api::use_task, t, ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    SignIn,
    SignUp,
}

impl Entry {
    pub fn label(self) -> String {
        match self {
            Self::SignIn => t!("sign-in"),
            Self::SignUp => t!("sign-up"),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub entry: Entry,
    pub on_close: Callback<()>,
}

/// The sign-in and sign-up forms.
#[component]
pub fn EntryDialog(props: &Props) -> Html {
    let (session, task) = (use_session(), use_task());
    let chosen = use_state(|| props.entry);
    let entry = *chosen;
    let (name, password) = (use_node_ref(), use_node_ref());

    let onsubmit = {
        let (session, task, on_close) = (session.clone(), task.clone(), props.on_close.clone());
        let fields = [name.clone(), password.clone()];
        move |event: SubmitEvent| {
            event.prevent_default();
            let [name, password] = fields.each_ref().map(|field| {
                field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
            });
            // A phone's keyboard adds a space after each word that it completes.
            let name = name.trim().to_owned();
            let (session, on_close) = (session.clone(), on_close.clone());
            task.run(async move {
                match entry {
                    Entry::SignIn => session.sign_in(name, password).await?,
                    Entry::SignUp => session.sign_up(name, password).await?,
                }
                on_close.emit(());
                Ok(())
            });
        }
    };
    let as_guest = task
        .on_click((session.clone(), props.on_close.clone()), async |(session, on_close)| {
            session.ensure_player().await.map(|()| on_close.emit(()))
        });
    let invalid =
        |field| task.failure().is_some_and(|failure| failure.concerns(field)).then_some("true");
    let (other, question, autocomplete) = match entry {
        Entry::SignIn => (Entry::SignUp, t!("entry-new-here"), "current-password"),
        Entry::SignUp => (Entry::SignIn, t!("entry-been-here"), "new-password"),
    };

    html! {
        <ui::Dialog title={entry.label()} class="entry" on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                if session.viewer().is_some_and(|viewer| viewer.is_guest) {
                    <p class="notice small">
                        { if entry == Entry::SignUp { t!("entry-guest-keeps") } else { t!("entry-guest-loses") } }
                    </p>
                }
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input
                        ref={name}
                        name="username"
                        dir="auto"
                        required=true
                        autocomplete="username"
                        autocapitalize="none"
                        spellcheck="false"
                        aria-invalid={invalid("username")}
                        aria-describedby="entry-error"
                    />
                </label>
                <label class="field">
                    <span>{ t!("entry-password") }</span>
                    <input
                        ref={password}
                        name="password"
                        type="password"
                        required=true
                        {autocomplete}
                        aria-invalid={invalid("password")}
                        aria-describedby="entry-error"
                    />
                </label>
                if let Some(failure) = task.failure() {
                    <p id="entry-error" class="notice notice-danger" role="alert">{ failure.to_text() }</p>
                }
                <button type="submit" class="button button-primary" aria-disabled={task.aria_disabled()}>{ entry.label() }</button>
            </form>
            <div class="entry-others">
                <p class="muted small">{ question }</p>
                <button type="button" class="button" onclick={move |_| chosen.set(other)}>{ other.label() }</button>
                if session.viewer().is_none() {
                    <button type="button" class="button" onclick={as_guest}>{ t!("play-as-guest") }</button>
                }
            </div>
        </ui::Dialog>
    }
}
