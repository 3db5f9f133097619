use domain::{Computer, PlayerId, Preset};
use yew::prelude::*;

use super::{
    clock_field::ClockField,
    create,
    options::Options,
    reducer::{Action, Draft},
    rules_choice::RulesChoice,
};
use crate::{
    api::{session::use_session, use_task},
    play::opponent_field::OpponentField,
    route::Route,
    t,
    ui::{self, player},
};

#[derive(PartialEq, Properties)]
pub struct Props {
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
pub fn NewGameDialog(props: &Props) -> Html {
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
                <RulesChoice preset={props.preset} on_change={change.reform(Action::Rules)} />
                <OpponentField computer={draft.computer} on_change={change.reform(Action::Opponent)} />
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
