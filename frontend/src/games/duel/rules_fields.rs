use domain::{Refusal, duel::DuelRules, reasons, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{games::sea::words::duel_summary, i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The rules to start from.
    pub rules: DuelRules,
    pub on_change: Callback<Result<DuelRules, Refusal>>,
}

/// The part of a form that sets the size of a duel and the lengths of its ships.
#[component]
pub fn DuelRulesFields(props: &Props) -> Html {
    let typed = use_state(|| {
        let lengths: Vec<_> = props.rules.ship_lengths().iter().map(i32::to_string).collect();
        [props.rules.size().to_string(), lengths.join(", ")]
    });
    let oninput = |field: usize| {
        let typed = typed.clone();
        props.on_change.reform(move |event: InputEvent| {
            let mut fields = (*typed).clone();
            fields[field] = event.target_unchecked_into::<HtmlInputElement>().value();
            typed.set(fields.clone());
            read(&fields)
        })
    };
    let (class, verdict) = match read(&typed) {
        Ok(rules) => ("field-hint", duel_summary(&rules)),
        Err(refusal) => ("field-error", i18n::refused(&refusal)),
    };
    let (min, max) = (DuelRules::SIZES.start().to_string(), DuelRules::SIZES.end().to_string());
    html! {
        <>
            <div class="duel-rules">
                <label class="field">
                    <span>{ t!("sea-size") }</span>
                    <input type="number" required=true {min} {max} value={typed[0].clone()} oninput={oninput(0)} aria-describedby="duel-summary" />
                </label>
                <label class="field">
                    <span>{ t!("duel-lengths") }</span>
                    <input dir="ltr" required=true autocomplete="off" value={typed[1].clone()} oninput={oninput(1)} aria-describedby="duel-summary" />
                </label>
            </div>
            <p id="duel-summary" {class} aria-live="polite">{ verdict }</p>
        </>
    }
}

fn read([size, lengths]: &[String; 2]) -> Result<DuelRules, Refusal> {
    let words = lengths.split([',', ';', '،', ' ']).filter(|word| !word.is_empty());
    let lengths = words.map(|word| {
        text::number(word)
            .ok_or_else(|| reasons::LENGTH_UNREADABLE.with("text", text::excerpt(word)))
    });
    DuelRules::new(
        size.parse().map_err(|_| domain::reasons::WHOLE_NUMBER)?,
        lengths.collect::<Result<_, _>>()?,
    )
}
