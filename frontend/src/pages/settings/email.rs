//! The address to which a reset link can be sent.

use yew::prelude::*;

use crate::{
    api::{operation, site::use_site, use_query, use_task},
    i18n, t,
    ui::{
        self,
        form::{self, Command},
        recovery::address_field,
    },
};

operation!(ViewerEmail, "queries/recovery.graphql");
operation!(ChangeEmail, "queries/recovery.graphql");

#[component]
pub fn EmailAddress() -> Html {
    let (site, query, task) =
        (use_site(), use_query::<ViewerEmail>(viewer_email::Variables), use_task());
    // Whether the open dialog removes the address.
    let (removes, ask) = ui::use_value(|| None::<bool>);
    let address = query.data().and_then(|it| it.viewer_email.clone());
    if !site.has_email() && address.is_none() {
        return Html::default();
    }
    let on_close = ask.reform(|()| None);
    let done = (query.reload.clone(), on_close.clone());
    let onsubmit = form::on_submit(&task, done, async |(reload, on_close), form| {
        let address = Some(form.text("address")).filter(|it| !it.is_empty());
        let confirmation = if address.is_some() { t!("email-sent") } else { t!("email-removed") };
        let input = change_email::ChangeEmailInput {
            address,
            password: form.text("password"),
            language: i18n::language(),
        };
        Command::new::<ChangeEmail>(change_email::Variables { input }, confirmation, &reload)
            .run()
            .await?;
        on_close.emit(());
        Ok(())
    });
    let change = if address.is_some() { t!("email-change") } else { t!("email-add") };
    html! {
        <section class="card stack stack-tight" aria-labelledby="email-title">
            <h2 id="email-title">{ t!("email-title") }</h2>
            <p class="muted">{ t!("email-text") }</p>
            if let Some(address) = &address {
                <p><strong><bdi>{ address.clone() }</bdi></strong></p>
            }
            <div class="cluster">
                if site.has_email() {
                    { ui::button("", change.clone(), ask.reform(|()| Some(false))) }
                }
                if address.is_some() {
                    { ui::button("", t!("email-remove"), ask.reform(|()| Some(true))) }
                }
            </div>
            if let Some(removes) = removes {
                <ui::Dialog title={if removes { t!("email-remove") } else { change }} on_close={&on_close}>
                    <form class="stack" {onsubmit}>
                        if !removes { { address_field(&task) } }
                        { form::password(&task, "password", t!("entry-password"), "current-password") }
                        { form::dialog_actions(&task, "button-primary", if removes { t!("email-remove") } else { t!("forgot-send") }, &on_close) }
                    </form>
                </ui::Dialog>
            }
        </section>
    }
}
