//! `/account/reset`, `/account/confirm` and `/account/join`, each with a secret after a `#`.

use yew::prelude::*;

use crate::{
    api::{
        self, operation,
        session::{self, use_session},
        use_task,
    },
    host,
    route::Route,
    t,
    ui::{
        self,
        account::{AuthButton, AuthForm},
        form, toast,
    },
};

operation!(ConfirmEmail, "queries/recovery.graphql");

fn secret() -> String {
    host::window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub purpose: String,
}

#[component]
pub fn AccountLink(Props { purpose }: &Props) -> Html {
    let (title, body) = match purpose.as_str() {
        "reset" => (t!("reset-title"), html! { <Reset /> }),
        "confirm" => (t!("confirm-title"), html! { <Confirm /> }),
        "join" => (t!("invited-title"), html! { <Join /> }),
        _ => (t!("bad-link-title"), html! { <p>{ t!("refusal-link-expired") }</p> }),
    };
    ui::use_title(title.clone());
    html! { <div class="card stack account-link"><h1>{ title }</h1>{ body }</div> }
}

#[component]
fn Reset() -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, use_session(), async |session, form| {
        session.reset_password(secret(), form.text("password")).await?;
        toast::success(t!("reset-done"));
        Route::Home.replace();
        Ok(())
    });
    html! {
        <form class="stack" {onsubmit}>
            { form::password(&task, "password", t!("reset-password"), "new-password") }
            <p class="field-hint">{ t!("reset-text") }</p>
            { form::alert(&task) }
            <button class="button button-primary" aria-disabled={task.aria_disabled()}>{ t!("reset-action") }</button>
        </form>
    }
}

/// It takes a press, since mail scanners open links by themselves.
#[component]
fn Confirm() -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, (), async |(), _| {
        api::mutate::<ConfirmEmail>(confirm_email::Variables { token: secret() }).await?;
        toast::success(t!("confirm-done"));
        Route::Settings.replace();
        Ok(())
    });
    html! {
        <form class="stack" {onsubmit}>
            <p>{ t!("confirm-text") }</p>
            { form::alert(&task) }
            <button class="button button-primary" aria-disabled={task.aria_disabled()}>{ t!("confirm-title") }</button>
        </form>
    }
}

#[component]
fn Join() -> Html {
    let (session, task) = (use_session(), use_task());
    use_effect_with((), |()| session::keep_invitation(secret()));
    use_effect_with(session.viewer_id(), |viewer| {
        viewer.iter().for_each(|_| Route::Home.replace())
    });
    let onclick = task.on_click(session, async |session| session.ensure_player().await);
    html! {
        <>
            <p>{ t!("invited-text") }</p>
            <div class="cluster">
                <AuthButton kind={AuthForm::SignUp} />
                <button type="button" class="button" aria-disabled={task.aria_disabled()} {onclick}>{ t!("play-as-guest") }</button>
            </div>
        </>
    }
}
