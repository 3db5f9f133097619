use domain::line::LineRules;
use yew::prelude::*;

use super::reducer::Score;
use crate::{line::RulesFields, t, ui::Dialog};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: LineRules,
    pub score: Score,
    pub on_start: Callback<LineRules>,
    pub on_reset_score: Callback<()>,
    pub on_close: Callback<()>,
}

#[component]
pub fn RulesDialog(props: &Props) -> Html {
    let chosen = use_state(|| Some(props.rules));
    let from_zero = use_state(|| false);
    let onsubmit = {
        let (chosen, from_zero) = (*chosen, *from_zero);
        let (on_start, on_reset_score, on_close) =
            (props.on_start.clone(), props.on_reset_score.clone(), props.on_close.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(rules) = chosen else { return };
            if from_zero {
                on_reset_score.emit(());
            }
            on_start.emit(rules);
            on_close.emit(());
        }
    };
    html! {
        <Dialog title={t!("device-change")} on_close={props.on_close.clone()}>
            <form class="stack" {onsubmit}>
                <RulesFields rules={props.rules} on_change={move |rules: Result<_, _>| chosen.set(rules.ok())} />
                if props.score != Score::default() {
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
