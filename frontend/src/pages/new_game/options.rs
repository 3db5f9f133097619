use domain::Visibility;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::reducer::{Action, Draft};
use crate::{api::Failure, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub draft: Draft,
    pub failure: Option<Failure>,
    pub on_change: Callback<Action>,
}

/// The choices that most games leave as they are.
#[component]
pub fn Options(Props { draft, failure, on_change }: &Props) -> Html {
    let input = |event: &Event| event.target_unchecked_into::<HtmlInputElement>();
    let invalid =
        |field| failure.as_ref().is_some_and(|failure| failure.concerns(field)).then_some("true");
    let visibility = |value, label: String| {
        let onchange = on_change.reform(move |_| Action::Visibility(value));
        html! { <label><input type="radio" name="visibility" checked={draft.visibility == value} {onchange} />{ label }</label> }
    };
    let is_private = draft.visibility == Visibility::Private;
    html! {
        <div class="stack">
            if draft.computer.is_none() {
                <label class="field">
                    <span>{ t!("option-invite") }</span>
                    <input
                        dir="auto"
                        autocomplete="off"
                        autocapitalize="none"
                        spellcheck="false"
                        required={is_private}
                        placeholder={(!is_private).then(|| t!("option-invite-anyone"))}
                        value={draft.invite.clone()}
                        aria-invalid={invalid("invite")}
                        oninput={on_change.reform(move |event: InputEvent| Action::Invite(input(&event).value()))}
                    />
                </label>
            }
            <fieldset aria-describedby="visibility-hint">
                <legend>{ t!("option-visibility") }</legend>
                <div class="choices visibility-choices">
                    { visibility(Visibility::Public, t!("visibility-public")) }
                    { visibility(Visibility::Unlisted, t!("visibility-unlisted")) }
                    { visibility(Visibility::Private, t!("visibility-private")) }
                </div>
                <p id="visibility-hint" class="field-hint">
                    { match draft.visibility {
                        Visibility::Public => t!("visibility-public-hint"),
                        Visibility::Unlisted => t!("visibility-unlisted-hint"),
                        Visibility::Private => t!("visibility-private-hint"),
                    } }
                </p>
            </fieldset>
            <div>
                if draft.computer.is_none() {
                    <label class="check">
                        <input
                            type="checkbox"
                            checked={draft.is_rated()}
                            disabled={!draft.may_be_rated()}
                            onchange={on_change.reform(move |event| Action::Rated(input(&event).checked()))}
                        />
                        { t!("rated") }
                        if !draft.may_be_rated() {
                            <span class="field-hint">
                                { if draft.has_account() { t!("rated-presets-only") } else { t!("rated-accounts-only") } }
                            </span>
                        }
                    </label>
                }
                <label class="check">
                    <input
                        type="checkbox"
                        checked={draft.allows_takebacks()}
                        disabled={!draft.may_allow_takebacks()}
                        onchange={on_change.reform(move |event| Action::Takebacks(input(&event).checked()))}
                    />
                    { t!("option-takebacks") }
                    if !draft.may_allow_takebacks() {
                        <span class="field-hint">{ t!("takebacks-casual-only") }</span>
                    }
                </label>
            </div>
            <label class="field">
                <span>{ t!("option-name") }</span>
                <input
                    dir="auto"
                    autocomplete="off"
                    placeholder={t!("option-name-random")}
                    value={draft.name.clone()}
                    aria-invalid={invalid("name")}
                    oninput={on_change.reform(move |event: InputEvent| Action::Name(input(&event).value()))}
                />
            </label>
        </div>
    }
}
