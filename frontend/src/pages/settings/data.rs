//! Downloading an account's data, and deleting the account.

use gloo_timers::callback::Timeout;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlAnchorElement, Url};
use yew::prelude::*;

use crate::{
    api::{self, Failure, operation, use_task},
    host, t,
    ui::{
        self,
        form::{self, Command},
        use_dialog,
    },
};

operation!(ViewerData, "queries/settings.graphql");
operation!(DeleteAccount, "queries/settings.graphql");

#[derive(PartialEq, Properties)]
pub struct YourDataProps {
    pub is_guest: bool,
    pub on_deleted: Callback<()>,
}

/// Taking a copy of everything that the server holds, and erasing it.
#[component]
pub fn YourData(&YourDataProps { is_guest, ref on_deleted }: &YourDataProps) -> Html {
    let task = use_task();
    let (is_deleting, delete, on_close) = use_dialog();
    let download = task.on_click((), async |()| {
        let json = api::query::<ViewerData>(viewer_data::Variables).await?.viewer_data;
        save("gridfold-data.json", &json).map_err(|error| Failure::Unexpected(format!("{error:?}")))
    });
    html! {
        <section class="card stack" aria-labelledby="data-title">
            <h2 id="data-title">{ t!("data-title") }</h2>
            <p class="field-hint">{ t!("data-hint") }</p>
            <div class="cluster cluster-spread cluster-filled">
                <button type="button" class="button" aria-disabled={task.aria_disabled()} onclick={download}>{ t!("data-download") }</button>
                <button type="button" class="button button-danger" aria-haspopup="dialog" onclick={delete}>{ t!("delete-account") }</button>
            </div>
            if is_deleting {
                <DeleteDialog {is_guest} {on_close} {on_deleted} />
            }
        </section>
    }
}

fn save(file_name: &str, text: &str) -> Result<(), JsValue> {
    let url =
        Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&Array::of1(&text.into()))?)?;
    let link: HtmlAnchorElement = host::document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(file_name);
    link.click();
    // Some browsers read the address only after they have asked where to save.
    Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}

#[derive(PartialEq, Properties)]
struct DeleteDialogProps {
    /// A guest has no password to confirm with.
    pub is_guest: bool,
    pub on_close: Callback<()>,
    pub on_deleted: Callback<()>,
}

#[component]
fn DeleteDialog(DeleteDialogProps { is_guest, on_close, on_deleted }: &DeleteDialogProps) -> Html {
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
