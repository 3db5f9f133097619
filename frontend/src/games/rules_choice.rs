use std::mem::discriminant;

use domain::{Board, Preset, Refusal, Rules};
use yew::prelude::*;

use super::ui;

/// Its kind's tab opens with this preset. Any other tab opens with its kind's first.
const FEATURED: Preset = Preset::SideStacker;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The rules to start from.
    pub rules: Rules,
    /// Offers only the games that can be analysed.
    #[prop_or_default]
    pub for_analysis: bool,
    pub on_change: Callback<Result<Rules, Refusal>>,
}

/// Picks the kind of game, and then its rules.
#[component]
pub fn RulesChoice(props: &Props) -> Html {
    let mut kinds: Vec<Rules> = Vec::new();
    for rules in Preset::ALL.map(Preset::rules) {
        let is_same_kind = |other: &Rules| discriminant(other) == discriminant(&rules);
        if !kinds.iter().any(is_same_kind) && (rules.capabilities().analysis || !props.for_analysis)
        {
            let preferred = [props.rules.clone(), FEATURED.rules()].into_iter().find(is_same_kind);
            kinds.push(preferred.unwrap_or(rules));
        }
    }
    let current = use_state(|| kinds.iter().position(|it| *it == props.rules).unwrap_or(0));
    let tab = |(index, rules): (usize, &Rules)| {
        let name = ui(&Board::new(rules)).kind_name();
        let (is_current, current, rules) = (index == *current, current.setter(), rules.clone());
        let onclick = props.on_change.reform(move |_| {
            current.set(index);
            Ok(rules.clone())
        });
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={(!is_current).then_some(onclick)}>{ name }</button> }
    };
    html! {
        <>
            if kinds.len() > 1 {
                <div class="tabs">{ for kinds.iter().enumerate().map(tab) }</div>
            }
            { ui(&Board::new(&kinds[*current])).rules_form(props.on_change.clone()) }
        </>
    }
}
