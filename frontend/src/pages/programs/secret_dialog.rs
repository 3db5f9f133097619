use yew::prelude::*;

use crate::{t, ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub secret: AttrValue,
    pub on_close: Callback<()>,
}

/// The one showing of a new token.
#[component]
pub fn SecretDialog(Props { secret, on_close }: &Props) -> Html {
    let copy = {
        let secret = secret.clone();
        move |_| ui::copy(secret.to_string(), t!("token-copied"), t!("token-copy-by-hand"))
    };
    html! {
        <ui::Dialog title={t!("token-ready")} {on_close}>
            <p class="notice notice-warning">{ t!("token-once") }</p>
            <code class="token-secret" dir="ltr" translate="no">{ secret }</code>
            <div class="dialog-actions cluster-filled">
                <button type="button" class="button button-primary" onclick={copy}>{ t!("token-copy") }</button>
                <button type="button" class="button" onclick={on_close.reform(|_| ())}>{ t!("token-done") }</button>
            </div>
        </ui::Dialog>
    }
}
