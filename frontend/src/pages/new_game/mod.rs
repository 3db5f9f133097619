//! The dialog that creates a game.

pub mod clock_field;
mod creation;
mod draft;

use domain::{Computer, PlayerId, Preset, Visibility};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use self::{
    clock_field::ClockField,
    draft::{Action, Draft},
};
use crate::{
    api::{Failure, session::use_session, use_task, wire::SeatChoice},
    games::RulesChoice,
    play::opponent_field::OpponentField,
    route::Route,
    t,
    ui::{self, player},
};

pub use self::{
    creation::{create, forget_attempt},
    draft::NewGame,
};

#[derive(PartialEq, Properties)]
pub struct NewGameDialogProps {
    pub preset: Preset,
    /// The name of a player to invite, or empty.
    pub invite: String,
    /// The player who had that name when the link was drawn.
    #[prop_or_default]
    pub invited: Option<PlayerId>,
    #[prop_or_default]
    pub computer: Option<Computer>,
    pub on_close: Callback<()>,
}

#[component]
pub fn NewGameDialog(props: &NewGameDialogProps) -> Html {
    let (session, task) = (use_session(), use_task());
    let draft = use_reducer(|| {
        let mut draft = Draft::new(props.preset, props.invite.clone());
        draft.computer = props.computer;
        draft
    });
    let change = {
        let draft = draft.dispatcher();
        Callback::from(move |action| draft.dispatch(action))
    };
    use_effect_with(session.has_account(), {
        let change = change.clone();
        move |&has_account| change.emit(Action::HasAccount(has_account))
    });
    let onsubmit = {
        let (task, game) = (task.clone(), draft.game());
        let invited = props.invited.filter(|_| draft.invite.trim() == props.invite);
        move |event: SubmitEvent| {
            event.prevent_default();
            let (session, game) = (session.clone(), game.clone());
            task.run(async move {
                let mut game = game?;
                if let (Some(name), Some(invited)) = (&mut game.invite, invited) {
                    *name = player::current_name(invited).await?;
                }
                create(&session, &game).await.map(|id| Route::game(id).replace())
            });
        }
    };
    html! {
        <ui::Dialog title={t!("new-game")} class="new-game" on_close={&props.on_close}>
            <form class="stack" {onsubmit}>
                <RulesChoice rules={props.preset.rules()} on_change={change.reform(Action::Rules)} />
                <OpponentField computer={draft.computer} on_change={change.reform(Action::Opponent)} />
                if draft.computer.is_none() {
                    { seat_field(&draft, &change) }
                }
                <ClockField on_change={change.reform(Action::Clock)} />
                <details open={!props.invite.is_empty()}>
                    <summary>{ t!("more-options") }</summary>
                    <Options draft={(*draft).clone()} failure={task.failure().cloned()} on_change={change} />
                </details>
                <div class="new-game-submit stack stack-tight">
                    if let Some(failure) = task.failure() {
                        <p class="notice notice-danger" role="alert">{ failure.to_text() }</p>
                    }
                    <button type="submit" class="button button-primary button-large" aria-disabled={task.aria_disabled()}>
                        { t!("create-game") }
                    </button>
                </div>
            </form>
        </ui::Dialog>
    }
}

fn seat_field(draft: &Draft, on_change: &Callback<Action>) -> Html {
    let choice = |seat, label: String| {
        let onchange = on_change.reform(move |_| Action::Seat(seat));
        html! { <label><input type="radio" name="seat" checked={draft.seat() == seat} {onchange} />{ label }</label> }
    };
    html! {
        <fieldset disabled={!draft.may_choose_seat()}>
            <legend>{ t!("seat-choice") }</legend>
            <div class="choices visibility-choices">
                { choice(SeatChoice::Random, t!("seat-choice-random")) }
                { choice(SeatChoice::First, t!("seat-choice-first")) }
                { choice(SeatChoice::Second, t!("seat-choice-second")) }
            </div>
            if !draft.may_choose_seat() {
                <p class="field-hint">{ t!("seat-choice-rated") }</p>
            }
        </fieldset>
    }
}

#[derive(PartialEq, Properties)]
struct OptionsProps {
    pub draft: Draft,
    pub failure: Option<Failure>,
    pub on_change: Callback<Action>,
}

/// The choices that most games leave as they are.
#[component]
fn Options(OptionsProps { draft, failure, on_change }: &OptionsProps) -> Html {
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
