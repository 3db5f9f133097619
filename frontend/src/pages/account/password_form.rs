use yew::prelude::*;

use super::operations::{ChangePassword, change_password};
use crate::{
    api::use_task,
    t,
    ui::{command::Command, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub on_change: Callback<()>,
}

#[component]
pub fn PasswordForm(Props { name, on_change }: &Props) -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, on_change.clone(), async |on_change, form| {
        let variables = change_password::Variables {
            current: form.text("currentPassword"),
            new: form.text("newPassword"),
        };
        let on_done = on_change.reform(move |()| form.clear());
        Command::new::<ChangePassword>(variables, t!("password-changed"), &on_done).run().await
    });
    html! {
        <form class="card stack" aria-labelledby="password-title" {onsubmit}>
            <h2 id="password-title">{ t!("entry-password") }</h2>
            // Tells a password manager which of its entries to update.
            <input autocomplete="username" value={name} hidden=true />
            { form::password(&task, "currentPassword", t!("password-current"), "current-password") }
            { form::password(&task, "newPassword", t!("password-new"), "new-password") }
            <p class="field-hint">{ t!("password-hint") }</p>
            { form::alert(&task) }
            <div class="cluster">
                <button type="submit" class="button" aria-disabled={task.aria_disabled()}>{ t!("password-change") }</button>
            </div>
        </form>
    }
}
