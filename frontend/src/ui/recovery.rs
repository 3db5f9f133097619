//! The way back into an account, on the sign-in form.

use yew::prelude::*;

use super::form;
use crate::{
    api::{self, operation, site::use_site, use_task},
    i18n, t,
};

operation!(RequestPasswordReset, "queries/recovery.graphql");

#[component]
pub fn ForgottenPassword() -> Html {
    let (site, task, is_sent) = (use_site(), use_task(), use_state(|| false));
    let onsubmit = form::on_submit(&task, is_sent.setter(), async |is_sent, form| {
        let input = request_password_reset::RequestPasswordResetInput {
            address: form.text("address"),
            language: i18n::language(),
        };
        is_sent.set(false);
        api::mutate::<RequestPasswordReset>(request_password_reset::Variables { input }).await?;
        is_sent.set(true);
        Ok(())
    });
    html! {
        <details class="forgotten small">
            <summary>{ t!("forgot") }</summary>
            if site.has_email() {
                <form class="stack stack-tight" {onsubmit}>
                    { address_field(&task) }
                    { form::alert(&task) }
                    <p role="status">{ is_sent.then(|| t!("forgot-sent")) }</p>
                    <button class="button" aria-disabled={task.aria_disabled()}>{ t!("forgot-send") }</button>
                    <p class="muted">{ t!("forgot-no-address") }</p>
                </form>
            } else {
                <p>{ t!("forgot-ask") }</p>
            }
        </details>
    }
}

pub fn address_field(task: &api::Task) -> Html {
    html! {
        <label class="field">
            <span>{ t!("email-address") }</span>
            <input type="email" name="address" dir="ltr" required=true autocomplete="email" aria-invalid={form::invalid(task, "address")} />
        </label>
    }
}
