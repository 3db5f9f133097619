//! The header's account button, and the dialogs for signing in, up and out.

use yew::prelude::*;

use super::{Player, form, icon, moderation::use_is_administrator, recovery::ForgottenPassword};
use crate::{
    api::{
        ban::use_ban,
        session::{self, use_session},
        site::use_site,
        use_task,
    },
    t, ui,
};

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Account,
    AuthForm(AuthForm),
}

/// The header's account button. It stays one button throughout, so focus returns to it.
#[component]
pub fn Account() -> Html {
    let session = use_session();
    let shown = use_state(|| None);
    let show = {
        let shown = shown.setter();
        Callback::from(move |dialog| shown.set(dialog))
    };
    if !session.is_known() {
        return Html::default();
    }
    let on_close = show.reform(|()| None);
    let (dialog, label, face) = match session.viewer() {
        Some(viewer) => (
            Shown::Account,
            Some(t!("account-of", name = viewer.name())),
            html! { <>{ viewer.avatar() }<span dir="auto">{ viewer.name() }</span></> },
        ),
        None => (Shown::AuthForm(AuthForm::SignIn), None, t!("sign-in").into()),
    };
    html! {
        <>
            <button
                type="button"
                class={classes!("button", "account", label.is_some().then_some("button-quiet"))}
                aria-label={label.clone()}
                aria-haspopup="dialog"
                onclick={show.reform(move |_| Some(dialog))}
            >
                { face }
            </button>
            { match (*shown, session.viewer().cloned()) {
                (Some(Shown::AuthForm(kind)), _) => html! { <AuthDialog {kind} {on_close} /> },
                (Some(Shown::Account), Some(viewer)) => html! {
                    <AccountDialog {viewer} {on_close} on_auth={show.reform(|kind| Some(Shown::AuthForm(kind)))} />
                },
                _ => Html::default(),
            } }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct AccountDialogProps {
    pub viewer: Player,
    pub on_auth: Callback<AuthForm>,
    pub on_close: Callback<()>,
}

#[component]
fn AccountDialog(AccountDialogProps { viewer, on_auth, on_close }: &AccountDialogProps) -> Html {
    let task = use_task();
    let sign_out = task.on_click((use_session(), on_close.clone()), async |(session, on_close)| {
        session.sign_out().await.map(|()| on_close.emit(()))
    });
    let (is_administrator, (is_asking, ask)) = (use_is_administrator(), ui::use_value(|| false));
    let must_ask = viewer.is_guest && !is_asking;
    let close = on_close.reform(|_: MouseEvent| ());
    html! {
        <ui::Dialog title={viewer.name()} class="entry" {on_close}>
            if viewer.is_guest {
                <p class="muted">{ t!("account-guest") }</p>
            }
            <div class="stack stack-tight">
                if viewer.is_guest {
                    <button type="button" class="button button-primary" onclick={on_auth.reform(|_| AuthForm::SignUp)}>{ t!("sign-up") }</button>
                    <button type="button" class="button" onclick={on_auth.reform(|_| AuthForm::SignIn)}>{ t!("sign-in") }</button>
                }
                <a class="button" href={viewer.profile_path()} onclick={&close}>{ icon("user") }{ t!("account-profile") }</a>
                <a class="button" href="/settings" onclick={&close}>{ icon("settings") }{ t!("settings-title") }</a>
                if is_administrator {
                    <a class="button" href="/admin" onclick={&close}>{ icon("lock") }{ t!("admin-title") }</a>
                }
                <div role="alert">if is_asking { <p class="notice notice-danger">{ t!("sign-out-guest") }</p> }</div>
                <button type="button" class="button button-danger" aria-disabled={task.aria_disabled()} onclick={if must_ask { ask.reform(|_| true) } else { sign_out }}>
                    { icon("leave") }{ if is_asking { t!("sign-out-for-good") } else { t!("sign-out") } }
                </button>
            </div>
        </ui::Dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct AuthButtonProps {
    pub kind: AuthForm,
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

/// Opens the sign-in or the sign-up form.
#[component]
pub fn AuthButton(props: &AuthButtonProps) -> Html {
    let (is_open, open, on_close) = ui::use_dialog();
    html! {
        <>
            <button type="button" class="button" onclick={open}>
                { props.label.clone().unwrap_or_else(|| props.kind.label().into()) }
            </button>
            if is_open {
                <AuthDialog kind={props.kind} {on_close} />
            }
        </>
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum AuthForm {
    SignIn,
    SignUp,
}

impl AuthForm {
    pub fn label(self) -> String {
        match self {
            Self::SignIn => t!("sign-in"),
            Self::SignUp => t!("sign-up"),
        }
    }
}

#[derive(PartialEq, Properties)]
struct AuthDialogProps {
    pub kind: AuthForm,
    pub on_close: Callback<()>,
}

/// The sign-in and sign-up forms.
#[component]
fn AuthDialog(props: &AuthDialogProps) -> Html {
    let (session, task) = (use_session(), use_task());
    let takes_newcomers = !use_site().is_closed() || session::invitation().is_some();
    let chosen = use_state(|| props.kind);
    let kind = *chosen;
    let input = (session.clone(), kind, props.on_close.clone());
    let onsubmit = form::on_submit(&task, input, async |(session, kind, on_close), form| {
        // A phone's keyboard adds a space after each word that it completes.
        let (name, password) = (form.text("username").trim().to_owned(), form.text("password"));
        match kind {
            AuthForm::SignIn => session.sign_in(name, password).await?,
            AuthForm::SignUp => session.sign_up(name, password).await?,
        }
        on_close.emit(());
        Ok(())
    });
    let as_guest = task
        .on_click((session.clone(), props.on_close.clone()), async |(session, on_close)| {
            session.ensure_player().await.map(|()| on_close.emit(()))
        });
    let (other, question, autocomplete) = match kind {
        AuthForm::SignIn => (AuthForm::SignUp, t!("entry-new-here"), "current-password"),
        AuthForm::SignUp => (AuthForm::SignIn, t!("entry-been-here"), "new-password"),
    };

    html! {
        <ui::Dialog title={kind.label()} class="entry" on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                if session.viewer().is_some_and(|viewer| viewer.is_guest) {
                    <p class="notice small">
                        { if kind == AuthForm::SignUp { t!("entry-guest-keeps") } else { t!("entry-guest-loses") } }
                    </p>
                }
                <label class="field">
                    <span>{ t!("entry-name") }</span>
                    <input
                        name="username"
                        dir="auto"
                        required=true
                        autocomplete="username"
                        autocapitalize="none"
                        spellcheck="false"
                        aria-invalid={form::invalid(&task, "username")}
                        aria-describedby="entry-error"
                    />
                </label>
                <label class="field">
                    <span>{ t!("entry-password") }</span>
                    <input
                        name="password"
                        type="password"
                        required=true
                        {autocomplete}
                        aria-invalid={form::invalid(&task, "password")}
                        aria-describedby="entry-error"
                    />
                </label>
                if let Some(failure) = task.failure() {
                    <p id="entry-error" class="notice notice-danger" role="alert">{ failure.to_text() }</p>
                }
                <button type="submit" class="button button-primary" aria-disabled={task.aria_disabled()}>{ kind.label() }</button>
            </form>
            if kind == AuthForm::SignIn {
                <ForgottenPassword />
            }
            if takes_newcomers || kind == AuthForm::SignUp {
                <div class="entry-others">
                    <p class="muted small">{ question }</p>
                    <button type="button" class="button" onclick={let task = task.clone(); move |_| { task.forget_failure(); chosen.set(other) }}>{ other.label() }</button>
                    if session.viewer().is_none() {
                        <button type="button" class="button" onclick={as_guest}>{ t!("play-as-guest") }</button>
                    }
                </div>
            }
        </ui::Dialog>
    }
}

/// Tells a player why they have been signed out.
#[component]
pub fn BanNotice() -> Html {
    let (is_unread, on_close) = use_ban();
    html! {
        if is_unread {
            <ui::Dialog title={t!("banned-title")} {on_close}><p>{ t!("banned-text") }</p></ui::Dialog>
        }
    }
}
