use domain::line::{LineBoard, LineRules};
use yew::prelude::*;

use crate::{games::line::RulesFields, t, ui::Dialog};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: LineRules,
    pub on_open: Callback<LineBoard>,
    pub on_close: Callback<()>,
}

/// Chooses the rules of an empty board.
#[component]
pub fn SetupDialog(Props { rules, on_open, on_close }: &Props) -> Html {
    let chosen = use_state(|| Some(*rules));
    let onsubmit = {
        let (chosen, on_open) = (*chosen, on_open.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            chosen.into_iter().for_each(|rules| on_open.emit(LineBoard::new(rules)));
        }
    };
    html! {
        <Dialog title={t!("analysis-new")} {on_close}>
            <form class="stack" {onsubmit}>
                <RulesFields rules={*rules} on_change={move |rules: Result<_, _>| chosen.set(rules.ok())} />
                <div class="dialog-actions">
                    <button type="button" class="button" onclick={on_close.reform(|_| ())}>{ t!("cancel") }</button>
                    <button class="button button-primary">{ t!("analysis-start") }</button>
                </div>
            </form>
        </Dialog>
    }
}
