//! The addresses that are told of finished games and tournaments, and how that has gone.

use yew::prelude::*;

use self::webhooks::{WebhooksWebhooks as Webhook, WebhooksWebhooksDeliveries as Delivery};
use crate::{
    api::{self, operation, use_query, use_task, wire::*},
    i18n, t,
    ui::{
        self,
        form::{self, Command, ConfirmDialog},
    },
};

operation!(Webhooks, "queries/webhooks.graphql");
operation!(CreateWebhook, "queries/webhooks.graphql");
operation!(DeleteWebhook, "queries/webhooks.graphql");

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_change: Callback<()>,
}

#[component]
pub fn WebhookCard(Props { on_change }: &Props) -> Html {
    let (query, task) = (use_query::<Webhooks>(webhooks::Variables), use_task());
    let ((secret, set_secret), (doomed, ask)) = (ui::use_value(|| None), ui::use_value(|| None));
    let changed = on_change.reform({
        let reload = query.reload.clone();
        move |()| reload.emit(())
    });
    let onsubmit = form::on_submit(
        &task,
        (set_secret, changed.clone()),
        async |(set_secret, changed), form| {
            let url = form.text("url").trim().to_owned();
            set_secret.emit(
                api::mutate::<CreateWebhook>(create_webhook::Variables { url })
                    .await?
                    .result
                    .secret,
            );
            changed.emit(());
            form.clear();
            Ok(())
        },
    );
    let entry = |webhook: &Webhook| {
        let id = webhook.id.clone();
        html! {
            <div class="webhook">
                <div class="cluster cluster-spread">
                    <code dir="ltr">{ &webhook.url }</code>
                    { ui::button("", t!("webhook-delete"), ask.reform(move |()| Some(id.clone()))) }
                </div>
                if webhook.deliveries.is_empty() {
                    <p class="small muted">{ t!("webhook-idle") }</p>
                } else {
                    <ul class="rows small">{ for webhook.deliveries.iter().map(delivery) }</ul>
                }
            </div>
        }
    };
    html! {
        <section class="card stack" aria-labelledby="webhooks-title">
            <h2 id="webhooks-title">{ t!("webhooks") }</h2>
            <p class="small muted">{ t!("webhooks-text") }</p>
            { query.view(|reply| reply.webhooks.iter().map(entry).collect()) }
            if let Some(secret) = secret {
                <div class="stack stack-tight" role="status"><p>{ t!("webhook-secret") }</p><code class="token-secret" dir="ltr">{ secret }</code></div>
            }
            <form class="stack" {onsubmit}>
                <label class="field"><span>{ t!("webhook-url") }</span><input name="url" type="url" dir="ltr" required=true autocomplete="off" /></label>
                { form::alert(&task) }
                <div class="cluster"><button class="button" aria-disabled={task.aria_disabled()}>{ t!("webhook-add") }</button></div>
            </form>
            if let Some(id) = doomed {
                <ConfirmDialog
                    command={Command::new::<DeleteWebhook>(delete_webhook::Variables { id }, t!("webhook-deleted"), &changed)}
                    title={t!("webhook-delete")}
                    action={t!("webhook-delete")}
                    on_close={ask.reform(|()| None)}
                >
                    <p>{ t!("webhook-delete-text") }</p>
                </ConfirmDialog>
            }
        </section>
    }
}

fn delivery(it: &Delivery) -> Html {
    let (class, state) = match it.status {
        Some(200..300) => ("badge badge-success", t!("delivery-done")),
        _ if it.is_pending => ("badge badge-warning", t!("delivery-pending")),
        _ => ("badge badge-danger", t!("delivery-failed")),
    };
    html! {
        <li class="cluster cluster-spread">
            <a href={it.path.clone()}>{ i18n::date_time(&it.created_at) }</a>
            <span class="muted">{ t!("delivery-attempts", count = it.attempts) }{ it.status.map(|status| format!(" · HTTP {status}")) }</span>
            <span {class}>{ state }</span>
        </li>
    }
}
