use yew::prelude::*;

use super::{Entry, use_session};
use crate::{
    api::use_task,
    t,
    ui::{self, Player, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub viewer: Player,
    pub on_entry: Callback<Entry>,
    pub on_close: Callback<()>,
}

#[component]
pub fn AccountDialog(Props { viewer, on_entry, on_close }: &Props) -> Html {
    let task = use_task();
    let sign_out = task.on_click((use_session(), on_close.clone()), async |(session, on_close)| {
        session.sign_out().await.map(|()| on_close.emit(()))
    });
    let close = on_close.reform(|_: MouseEvent| ());
    html! {
        <ui::Dialog title={viewer.name()} class="entry" {on_close}>
            if viewer.is_guest {
                <p class="muted">{ t!("account-guest") }</p>
            }
            <div class="stack stack-tight">
                if viewer.is_guest {
                    <button type="button" class="button button-primary" onclick={on_entry.reform(|_| Entry::SignUp)}>{ t!("sign-up") }</button>
                    <button type="button" class="button" onclick={on_entry.reform(|_| Entry::SignIn)}>{ t!("sign-in") }</button>
                }
                <a class="button" href={viewer.profile_path()} onclick={&close}>{ icon("user") }{ t!("account-profile") }</a>
                <a class="button" href="/settings" onclick={&close}>{ icon("settings") }{ t!("settings-title") }</a>
                <button type="button" class="button button-danger" aria-disabled={task.aria_disabled()} onclick={sign_out}>
                    { icon("leave") }{ t!("sign-out") }
                </button>
            </div>
        </ui::Dialog>
    }
}
