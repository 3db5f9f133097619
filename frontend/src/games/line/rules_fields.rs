use domain::{
    Preset, Refusal,
    line::{LineBoard, LineRules, Placement},
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::link::preset_of;
use crate::{games::grid::GridBoard, i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The rules to start from.
    pub rules: LineRules,
    pub on_change: Callback<Result<GridBoard, Refusal>>,
}

/// Rules as they are being typed, which may be out of range.
#[derive(Clone, Copy, PartialEq)]
struct Draft {
    custom: bool,
    placement: Placement,
    /// Rows, columns and the length of a line, where they are whole numbers.
    numbers: [Option<i32>; 3],
}

impl Draft {
    fn of(rules: LineRules) -> Self {
        let numbers = [rules.rows(), rules.columns(), rules.in_a_row()].map(Some);
        Self { custom: preset_of(rules).is_none(), placement: rules.placement(), numbers }
    }

    fn board(self) -> Result<GridBoard, Refusal> {
        let [Some(rows), Some(columns), Some(in_a_row)] = self.numbers else {
            return Err(domain::reasons::WHOLE_NUMBER.into());
        };
        Ok(GridBoard::new(LineBoard::new(LineRules::new(self.placement, rows, columns, in_a_row)?)))
    }
}

/// The part of a form that picks a preset or custom rules.
#[component]
pub fn RulesFields(props: &Props) -> Html {
    let state = use_state(|| Draft::of(props.rules));
    let draft = *state;
    let change = props.on_change.reform(move |draft: Draft| {
        state.set(draft);
        draft.board()
    });
    let choice = |group: &'static str, name: String, checked: bool, then: Draft| {
        html! { <label><input type="radio" name={group} {checked} onchange={change.reform(move |_| then)} />{ name }</label> }
    };
    let preset = |rules| {
        choice(
            "rules",
            GridBoard::new(LineBoard::new(rules)).title(),
            draft == Draft::of(rules),
            Draft::of(rules),
        )
    };
    let placement = |placement| {
        choice(
            "placement",
            placement_name(placement),
            placement == draft.placement,
            Draft { placement, ..draft },
        )
    };
    let number = |at: usize, label: String| {
        let oninput = change.reform(move |event: InputEvent| {
            let mut numbers = draft.numbers;
            numbers[at] = event.target_unchecked_into::<HtmlInputElement>().value().parse().ok();
            Draft { numbers, ..draft }
        });
        let value = draft.numbers[at].map(|number| number.to_string());
        let (min, max) = (LineRules::SIZES.start().to_string(), LineRules::SIZES.end().to_string());
        html! {
            <label class="field">
                <span>{ label }</span>
                <input type="number" required=true {min} {max} {value} {oninput} aria-describedby="rules-summary" />
            </label>
        }
    };

    html! {
        <>
            <fieldset>
                <legend>{ t!("rules-game") }</legend>
                <div class="choices rules-presets">
                    { for Preset::ALL.into_iter().filter_map(Preset::line_rules).map(preset) }
                    { choice("rules", t!("game-custom"), draft.custom, Draft { custom: true, ..draft }) }
                </div>
            </fieldset>
            if draft.custom {
                <fieldset>
                    <legend>{ t!("rules-placement") }</legend>
                    <div class="choices">{ for [Placement::Anywhere, Placement::Sides, Placement::Drop].map(placement) }</div>
                </fieldset>
                <div class="rules-numbers">
                    { number(0, t!("rules-rows")) }
                    { number(1, t!("rules-columns")) }
                    { number(2, t!("rules-length")) }
                </div>
            }
            <p id="rules-summary" class={if draft.board().is_ok() { "field-hint" } else { "field-error" }} aria-live="polite">
                { draft.board().map_or_else(|refusal| i18n::refused(&refusal), |board| board.summary()) }
            </p>
        </>
    }
}

pub fn placement_name(placement: Placement) -> String {
    match placement {
        Placement::Anywhere => t!("placement-anywhere"),
        Placement::Sides => t!("placement-sides"),
        Placement::Drop => t!("placement-drop"),
    }
}
