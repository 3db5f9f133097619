use domain::{Preset, Refusal, Rules, duel::DuelRules, line::LineRules};
use yew::prelude::*;

use crate::{
    games::{duel::DuelRulesFields, line},
    t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The game to start from.
    pub preset: Preset,
    pub on_change: Callback<Result<Rules, Refusal>>,
}

/// Picks the kind of game, and then its rules.
#[component]
pub fn RulesChoice(Props { preset, on_change }: &Props) -> Html {
    let is_duel = use_state(|| *preset == Preset::Battleship);
    let line_rules = preset.line_rules().unwrap_or(LineRules::SIDE_STACKER);
    let tab = |duel: bool, label: String, rules: Rules| {
        let (is_duel, on_change, is_current) =
            (is_duel.setter(), on_change.clone(), *is_duel == duel);
        let onclick = move |_| {
            if !is_current {
                is_duel.set(duel);
                on_change.emit(Ok(rules.clone()));
            }
        };
        html! { <button type="button" aria-pressed={is_current.to_string()} {onclick}>{ label }</button> }
    };
    html! {
        <>
            <div class="tabs">
                { tab(false, t!("kind-line"), Rules::Line(line_rules)) }
                { tab(true, t!("game-battleship"), Rules::Duel(DuelRules::classic())) }
            </div>
            if *is_duel {
                <DuelRulesFields rules={DuelRules::classic()} on_change={on_change.reform(|rules: Result<_, _>| rules.map(Rules::Duel))} />
            } else {
                <line::RulesFields rules={line_rules} on_change={on_change.reform(|rules: Result<_, _>| rules.map(Rules::Line))} />
            }
        </>
    }
}
