use yew::prelude::*;

use super::{
    new_token::NewToken,
    operations::{TokenList, token_list},
    secret_dialog::SecretDialog,
    token_row::TokenRow,
};
use crate::{
    api::use_query,
    t,
    ui::{dialog_state::use_dialog, icon},
};

#[component]
pub fn ApiTokens() -> Html {
    let query = use_query::<TokenList>(token_list::Variables);
    let (is_making, make, on_close) = use_dialog();
    let secret = use_state(|| None::<String>);
    let on_made = {
        let (secret, on_close, reload) = (secret.setter(), on_close.clone(), query.reload.clone());
        move |made| {
            on_close.emit(());
            secret.set(Some(made));
            reload.emit(());
        }
    };
    let forget = {
        let secret = secret.setter();
        move |()| secret.set(None)
    };
    let list = query.view(|data| {
        html! {
            if data.api_tokens.is_empty() {
                <p>{ t!("tokens-empty") }</p>
            } else {
                <ul class="rows">
                    for token in &data.api_tokens {
                        <TokenRow key={token.id.clone()} token={token.clone()} on_revoked={&query.reload} />
                    }
                </ul>
            }
        }
    });
    html! {
        <section id="tokens" class="card stack" aria-labelledby="tokens-title">
            <div class="cluster cluster-spread">
                <h2 id="tokens-title">{ t!("tokens-title") }</h2>
                <a href="/playground">{ t!("tokens-playground") }</a>
            </div>
            <p class="field-hint">{ t!("tokens-hint") }</p>
            { list }
            <div class="cluster">
                <button type="button" class="button token-new" aria-haspopup="dialog" onclick={make}>{ icon("plus") }{ t!("token-new") }</button>
            </div>
            if is_making {
                <NewToken {on_made} {on_close} />
            } else if let Some(secret) = (*secret).clone() {
                <SecretDialog {secret} on_close={forget} />
            }
        </section>
    }
}
