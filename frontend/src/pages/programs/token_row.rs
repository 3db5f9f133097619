use yew::prelude::*;

use super::operations::{RevokeToken, Token, revoke_token};
use crate::{
    api::use_task,
    i18n, t,
    ui::{self, command::Command, dialog_state::use_dialog, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
    pub on_revoked: Callback<()>,
}

#[component]
pub fn TokenRow(Props { token, on_revoked }: &Props) -> Html {
    let (task, (is_asking, ask, on_close)) = (use_task(), use_dialog());
    let variables = revoke_token::Variables { id: token.id.clone() };
    let revoke = Command::new::<RevokeToken>(variables, t!("token-revoked"), on_revoked);
    let onsubmit = form::on_submit(&task, revoke, async |revoke, _| revoke.run().await);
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
                <ui::Dialog title={t!("token-revoke-title")} on_close={&on_close}>
                    <form class="stack" {onsubmit}>
                        <p>{ t!("token-revoke-text", name = &token.name) }</p>
                        { form::dialog_actions(&task, "button-danger", t!("token-revoke"), &on_close) }
                    </form>
                </ui::Dialog>
            }
        </li>
    }
}
