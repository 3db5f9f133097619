use yew::prelude::*;

use super::{
    operations::{CreateToken, create_token},
    scope::Scope,
};
use crate::{
    api::{self, use_task},
    t,
    ui::{self, form},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Is given the secret.
    pub on_made: Callback<String>,
    pub on_close: Callback<()>,
}

#[component]
pub fn NewToken(Props { on_made, on_close }: &Props) -> Html {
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
