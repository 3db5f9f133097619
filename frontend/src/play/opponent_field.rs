use domain::{Computer, Seat};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::{i18n, t};

const FIRST_LEVEL_OFFERED: u8 = 3;

/// The computer as it is first offered.
pub fn usual_computer() -> Option<Computer> {
    Computer::new(Seat::Second, FIRST_LEVEL_OFFERED.into()).ok()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// `None` for a person.
    pub computer: Option<Computer>,
    pub on_change: Callback<Option<Computer>>,
}

#[component]
pub fn OpponentField(&Props { computer, ref on_change }: &Props) -> Html {
    let at = |seat, level: u8| Computer::new(seat, level.into()).ok();
    let picked =
        |event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as u8;
    let choice = |label: String, then: Option<Computer>| {
        let checked = then.is_some() == computer.is_some();
        html! { <label><input type="radio" name="opponent" {checked} onchange={on_change.reform(move |_| then)} />{ label }</label> }
    };
    let (easiest, hardest) = Computer::LEVELS.into_inner();
    let level_name = |level| match level {
        _ if level == easiest => t!("level-easiest", level = level),
        _ if level == hardest => t!("level-hardest", level = level),
        _ => i18n::number(level),
    };
    html! {
        <>
            <fieldset>
                <legend>{ t!("opponent") }</legend>
                <div class="choices">
                    { choice(t!("opponent-person"), None) }
                    { choice(t!("opponent-computer"), usual_computer()) }
                </div>
            </fieldset>
            if let Some(computer) = computer {
                <div class="field-pair">
                    <label class="field">
                        <span>{ t!("level") }</span>
                        <select onchange={on_change.reform(move |event| at(computer.seat, easiest + picked(event)))}>
                            for level in Computer::LEVELS {
                                <option selected={level == computer.level()}>{ level_name(level) }</option>
                            }
                        </select>
                    </label>
                    <label class="field">
                        <span>{ t!("who-starts") }</span>
                        <select onchange={on_change.reform(move |event| {
                            at(if picked(event) == 0 { Seat::Second } else { Seat::First }, computer.level())
                        })}>
                            <option selected={computer.seat == Seat::Second}>{ t!("seat-you") }</option>
                            <option selected={computer.seat == Seat::First}>{ t!("opponent-computer") }</option>
                        </select>
                    </label>
                </div>
            }
        </>
    }
}
