//! Which notifications are pushed to this device.

use serde::Deserialize;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::{
    api::{self, Failure, operation, use_query, use_task, wire::*},
    host, i18n, t,
    ui::{icon, toast},
};

operation!(PushState, "queries/notifications.graphql");
operation!(SubscribeToPush, "queries/notifications.graphql");
operation!(UnsubscribeFromPush, "queries/notifications.graphql");

#[derive(Deserialize)]
struct Subscription {
    endpoint: String,
    keys: Keys,
}

#[derive(Deserialize)]
struct Keys {
    p256dh: String,
    auth: String,
}

/// With no kinds it ends the subscription. This is where the browser asks for its permission.
async fn choose(key: &str, kinds: Vec<NotificationKind>) -> Result<(), Failure> {
    if kinds.is_empty() {
        return api::mutate::<UnsubscribeFromPush>(unsubscribe_from_push::Variables)
            .await
            .map(drop);
    }
    let answer = JsFuture::from(host::subscribe_to_push(key)).await.map(|it| it.as_string());
    let Ok(Some(Ok(Subscription { endpoint, keys }))) =
        answer.as_ref().map(|it| it.as_deref().map(serde_json::from_str))
    else {
        toast::error(if answer.is_ok() { t!("push-refused") } else { t!("push-failed") });
        return Ok(());
    };
    let (Keys { p256dh, auth }, language) = (keys, i18n::language());
    let input = subscribe_to_push::SubscribeToPushInput { endpoint, p256dh, auth, language, kinds };
    api::mutate::<SubscribeToPush>(subscribe_to_push::Variables { input }).await.map(drop)
}

#[component]
pub fn PushChoices() -> Html {
    let (query, task) = (use_query::<PushState>(push_state::Variables), use_task());
    let key = query.data().map(|it| it.push_key.clone());
    let chosen = query.data().and_then(|it| it.pushed_kinds.clone()).unwrap_or_default();
    // The language is changed on this page, which then loads again.
    use_effect_with(key.clone(), {
        let chosen = chosen.clone();
        move |key| {
            if let Some(key) = key.clone().filter(|_| !chosen.is_empty() && has_permission()) {
                spawn_local(async move { _ = choose(&key, chosen).await });
            }
        }
    });
    let set = |kinds: Vec<NotificationKind>| {
        task.on_click(
            (key.clone().unwrap_or_default(), kinds, query.reload.clone()),
            async |(key, kinds, reload)| choose(&key, kinds).await.map(|()| reload.emit(())),
        )
    };
    let all = [
        (NotificationKind::Invitation, t!("push-kind-invitation")),
        (NotificationKind::YourTurn, t!("push-kind-your-turn")),
        (NotificationKind::TimeRunningOut, t!("push-kind-time")),
        (NotificationKind::GameOver, t!("push-kind-game-over")),
        (NotificationKind::TournamentStarting, t!("push-kind-tournament")),
    ];
    let check = |(kind, label): &(NotificationKind, String)| {
        let toggled = all.iter().map(|it| it.0).filter(|it| chosen.contains(it) != (it == kind));
        html! { <label class="check"><input type="checkbox" checked={chosen.contains(kind)} onclick={set(toggled.collect())} />{ label.clone() }</label> }
    };
    let (is_off, every_kind) = (chosen.is_empty(), all.iter().map(|it| it.0));
    html! {
        <section class="card stack stack-tight" aria-labelledby="push-title">
            <h2 id="push-title">{ t!("inbox-title") }</h2>
            <p class="muted">{ t!("push-text") }</p>
            if !global("PushManager").is_truthy() {
                <p class="notice small">{ t!("push-unsupported") }</p>
            } else if key.is_some() {
                <div class="cluster">
                    <button type="button" class="button" aria-disabled={task.aria_disabled()} onclick={set(every_kind.filter(|_| is_off).collect())}>
                        { icon("bell") }{ if is_off { t!("push-on") } else { t!("push-off") } }
                    </button>
                </div>
                if !is_off {
                    <div>{ for all.iter().map(check) }</div>
                }
            }
        </section>
    }
}

fn global(name: &str) -> wasm_bindgen::JsValue {
    js_sys::Reflect::get(&host::window(), &name.into()).unwrap_or_default()
}

fn has_permission() -> bool {
    js_sys::Reflect::get(&global("Notification"), &"permission".into())
        .is_ok_and(|it| it == "granted")
}
