use yew::prelude::*;

use super::operations::{DeleteAccount, delete_account};
use crate::{
    api::use_task,
    t,
    ui::{self, command::Command, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// A guest has no password to confirm with.
    pub is_guest: bool,
    pub on_close: Callback<()>,
    pub on_deleted: Callback<()>,
}

#[component]
pub fn DeleteDialog(Props { is_guest, on_close, on_deleted }: &Props) -> Html {
    let task = use_task();
    let onsubmit = form::on_submit(&task, on_deleted.clone(), async |on_deleted, form| {
        let password = Some(form.text("password")).filter(|password| !password.is_empty());
        Command::new::<DeleteAccount>(
            delete_account::Variables { password },
            t!("delete-done"),
            &on_deleted,
        )
        .run()
        .await
    });
    html! {
        <ui::Dialog title={t!("delete-title")} {on_close}>
            <form class="stack" {onsubmit}>
                <p>{ t!("delete-text", placeholder = t!("player-deleted")) }</p>
                <p class="notice notice-warning">{ t!("delete-warning") }</p>
                if !is_guest {
                    { form::password(&task, "password", t!("entry-password"), "current-password") }
                }
                { form::dialog_actions(&task, "button-danger", t!("delete-confirm"), on_close) }
            </form>
        </ui::Dialog>
    }
}
