use domain::{Refusal, TimeControl};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::{i18n, t, ui::words};

/// Seconds at the start, and seconds added by each move.
const USUAL: [(i32, i32); 8] = [
    (60, 0),
    (180, 2),
    (300, 3),
    (600, 5),
    (900, 10),
    (1800, 20),
    (86_400, 43_200),
    (259_200, 86_400),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_change: Callback<Result<Option<TimeControl>, Refusal>>,
    /// Leaves out the choice of no clock, and starts at [`required_default`].
    #[prop_or_default]
    pub required: bool,
}

const REQUIRED_DEFAULT: Choice = Choice::Usual(1);

pub fn required_default() -> Result<Option<TimeControl>, Refusal> {
    REQUIRED_DEFAULT.control()
}

#[derive(Clone, PartialEq)]
enum Choice {
    None,
    Usual(usize),
    /// Minutes and seconds, as they are being typed.
    Custom([String; 2]),
}

impl Choice {
    fn control(&self) -> Result<Option<TimeControl>, Refusal> {
        let (initial, increment) = match self {
            Self::None => return Ok(None),
            Self::Usual(index) => USUAL[*index],
            Self::Custom(typed) => {
                let [minutes, seconds] = typed.each_ref().map(|number| js_sys::parse_float(number));
                ((minutes * 60.0).round() as i32, seconds as i32)
            }
        };
        TimeControl::new(initial, increment).map(Some)
    }
}

#[component]
pub fn ClockField(props: &Props) -> Html {
    let state = use_state(|| if props.required { REQUIRED_DEFAULT } else { Choice::None });
    let choice = (*state).clone();
    let change = props.on_change.reform(move |choice: Choice| {
        state.set(choice.clone());
        choice.control()
    });
    let onchange = change.reform(|event: Event| {
        match event.target_unchecked_into::<HtmlSelectElement>().value().as_str() {
            "custom" => Choice::Custom(["5".into(), "0".into()]),
            other => other.parse().map_or(Choice::None, Choice::Usual),
        }
    });
    let number = |typed: &[String; 2], at: usize, step: &'static str, label: String| {
        let before = typed.clone();
        let oninput = change.reform(move |event: InputEvent| {
            let mut typed = before.clone();
            typed[at] = event.target_unchecked_into::<HtmlInputElement>().value();
            Choice::Custom(typed)
        });
        html! {
            <label class="field">
                <span>{ label }</span>
                <input type="number" required=true min="0" {step} value={typed[at].clone()} {oninput} />
            </label>
        }
    };
    html! {
        <>
            <label class="field">
                <span>{ t!("clock") }</span>
                <select {onchange}>
                    if !props.required {
                        <option value="none" selected={choice == Choice::None}>{ t!("clock-none") }</option>
                    }
                    for index in 0..USUAL.len() {
                        <option value={index.to_string()} selected={choice == Choice::Usual(index)}>
                            { words::time_control(Choice::Usual(index).control().unwrap_or_default()) }
                        </option>
                    }
                    <option value="custom" selected={matches!(choice, Choice::Custom(_))}>{ t!("clock-custom") }</option>
                </select>
            </label>
            if let Choice::Custom(typed) = &choice {
                <div class="field-pair">
                    { number(typed, 0, "any", t!("clock-minutes")) }
                    { number(typed, 1, "1", t!("clock-increment")) }
                </div>
            }
            if let Err(refusal) = choice.control() {
                <p class="field-error" role="alert">{ i18n::refused(&refusal) }</p>
            }
        </>
    }
}
