use domain::{Computer, line::LineRules};
use yew::prelude::*;

use super::saved::Score;
use crate::{games::line::RulesFields, play::opponent_field::OpponentField, t, ui::Dialog};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: LineRules,
    pub computer: Option<Computer>,
    pub score: Score,
    pub on_start: Callback<(LineRules, Option<Computer>)>,
    pub on_reset_score: Callback<Option<Computer>>,
    pub on_close: Callback<()>,
}

#[component]
pub fn RulesDialog(props: &Props) -> Html {
    let chosen = use_state(|| Some(props.rules));
    let computer = use_state(|| props.computer);
    let from_zero = use_state(|| false);
    let has_score = props.score != props.score.without(*computer);
    let onsubmit = {
        let (chosen, computer, from_zero) = (*chosen, *computer, *from_zero && has_score);
        let (on_start, on_reset_score, on_close) =
            (props.on_start.clone(), props.on_reset_score.clone(), props.on_close.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(rules) = chosen else { return };
            if from_zero {
                on_reset_score.emit(computer);
            }
            on_start.emit((rules, computer));
            on_close.emit(());
        }
    };
    html! {
        <Dialog title={t!("device-change")} on_close={props.on_close.clone()}>
            <form class="stack" {onsubmit}>
                <RulesFields rules={props.rules} on_change={move |rules: Result<_, _>| chosen.set(rules.ok())} />
                <OpponentField computer={*computer} on_change={let computer = computer.setter(); move |it| computer.set(it)} />
                if has_score {
                    <label class="check">
                        <input type="checkbox" checked={*from_zero} onchange={move |_| from_zero.set(!*from_zero)} />
                        { t!("device-reset-score") }
                    </label>
                }
                <div class="dialog-actions">
                    <button type="button" class="button" onclick={props.on_close.reform(|_| ())}>{ t!("cancel") }</button>
                    <button class="button button-primary">{ t!("device-start") }</button>
                </div>
            </form>
        </Dialog>
    }
}
