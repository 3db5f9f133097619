//! The part of `/settings` that is for programs: API tokens, and making an account a bot's.

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::{
    api::{self, operation, use_query, use_task, wire::DateTime},
    i18n, t,
    ui::{
        self, Player,
        form::{self, Command, ConfirmDialog},
        icon, use_dialog,
    },
};

pub type Token = token_list::TokenListApiTokens;

operation!(TokenList, "queries/settings.graphql");
operation!(CreateToken, "queries/settings.graphql");
operation!(RevokeToken, "queries/settings.graphql");
operation!(BecomeBot, "queries/settings.graphql");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Scope {
    Read,
    Play,
    Chat,
}

impl Scope {
    pub const ALL: [Self; 3] = [Self::Read, Self::Play, Self::Chat];

    pub fn label(self) -> String {
        match self {
            Self::Read => t!("scope-read"),
            Self::Play => t!("scope-play"),
            Self::Chat => t!("scope-chat"),
        }
    }

    pub fn hint(self) -> String {
        match self {
            Self::Read => t!("scope-read-hint"),
            Self::Play => t!("scope-play-hint"),
            Self::Chat => t!("scope-chat-hint"),
        }
    }
}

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

#[derive(PartialEq, Properties)]
struct TokenRowProps {
    pub token: Token,
    pub on_revoked: Callback<()>,
}

#[component]
fn TokenRow(TokenRowProps { token, on_revoked }: &TokenRowProps) -> Html {
    let (is_asking, ask, on_close) = use_dialog();
    let variables = revoke_token::Variables { id: token.id.clone() };
    let revoke = Command::new::<RevokeToken>(variables, t!("token-revoked"), on_revoked);
    let last_use = match &token.last_used_at {
        Some(at) => t!("token-used", when = i18n::ago(at)),
        None => t!("token-unused"),
    };
    html! {
        <li class="token">
            <div class="token-words">
                <p class="cluster">
                    <strong><bdi>{ token.name.clone() }</bdi></strong>
                    for scope in &token.scopes { <span class="badge">{ scope.label() }</span> }
                </p>
                <p class="token-dates small muted">
                    <span>{ t!("token-made", date = i18n::date(&token.created_at)) }</span>
                    <span>{ last_use }</span>
                </p>
            </div>
            <button type="button" class="button button-danger" aria-haspopup="dialog" aria-label={t!("token-revoke-named", name = &token.name)} onclick={ask}>
                { t!("token-revoke") }
            </button>
            if is_asking {
                <ConfirmDialog command={revoke} title={t!("token-revoke-title")} action={t!("token-revoke")} {on_close}>
                    <p>{ t!("token-revoke-text", name = &token.name) }</p>
                </ConfirmDialog>
            }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct NewTokenProps {
    /// Is given the secret.
    pub on_made: Callback<String>,
    pub on_close: Callback<()>,
}

#[component]
fn NewToken(NewTokenProps { on_made, on_close }: &NewTokenProps) -> Html {
    let task = use_task();
    let scopes = use_state(|| vec![Scope::Read, Scope::Play]);
    let input = (on_made.clone(), (*scopes).clone());
    let onsubmit = form::on_submit(&task, input, async |(on_made, scopes), form| {
        let variables = create_token::Variables { name: form.text("name").trim().into(), scopes };
        let made = api::mutate::<CreateToken>(variables).await?.create_api_token;
        on_made.emit(made.secret.unwrap_or_default());
        Ok(())
    });
    let choice = |scope: Scope| {
        let (checked, scopes) = (scopes.contains(&scope), scopes.clone());
        let onchange = move |_| {
            let is_wanted = |it: &Scope| scopes.contains(it) != (*it == scope);
            scopes.set(Scope::ALL.into_iter().filter(is_wanted).collect());
        };
        html! {
            <label class="check token-scope">
                <input type="checkbox" {checked} disabled={scope == Scope::Read} {onchange} />
                <span><strong>{ scope.label() }</strong>{ " " }<span class="field-hint">{ scope.hint() }</span></span>
            </label>
        }
    };
    html! {
        <ui::Dialog title={t!("token-new")} {on_close}>
            <form class="stack" {onsubmit}>
                <label class="field">
                    <span>{ t!("token-name") }</span>
                    <input name="name" dir="auto" required=true autocomplete="off" aria-invalid={form::invalid(&task, "name")} />
                </label>
                <fieldset>
                    <legend>{ t!("token-scopes") }</legend>
                    { for Scope::ALL.map(choice) }
                </fieldset>
                { form::dialog_actions(&task, "button-primary", t!("token-create"), on_close) }
            </form>
        </ui::Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct SecretDialogProps {
    pub secret: AttrValue,
    pub on_close: Callback<()>,
}

/// Shows a new token, which the server never sends again.
#[component]
fn SecretDialog(SecretDialogProps { secret, on_close }: &SecretDialogProps) -> Html {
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

#[derive(PartialEq, Properties)]
pub struct BotAccountProps {
    pub viewer: Player,
    pub on_change: Callback<()>,
}

#[component]
pub fn BotAccount(BotAccountProps { viewer, on_change }: &BotAccountProps) -> Html {
    let (is_asking, ask, on_close) = use_dialog();
    let command =
        Command::new::<BecomeBot>(become_bot::Variables, t!("bot-become-done"), on_change);
    html! {
        <section class="card stack" aria-labelledby="bot-title">
            <h2 id="bot-title">{ t!("bot-title") }</h2>
            if viewer.is_bot {
                <p>{ t!("bot-is") }</p>
            } else {
                <p class="field-hint">{ t!("bot-hint") }</p>
                <div class="cluster">
                    <button type="button" class="button" aria-haspopup="dialog" onclick={ask}>{ ui::icon("bot") }{ t!("bot-become") }</button>
                </div>
                if is_asking {
                    <ConfirmDialog {command} title={t!("bot-become-title")} action={t!("bot-become-confirm")} class="button-primary" {on_close}>
                        <p>{ t!("bot-become-text", name = viewer.name()) }</p>
                        <p class="notice notice-warning">{ t!("delete-warning") }</p>
                    </ConfirmDialog>
                }
            }
        </section>
    }
}
