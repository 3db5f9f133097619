use domain::Preset;
use yew::prelude::*;
use yew_router::hooks::use_location;

use super::standings::Standings;
use crate::{
    host, t,
    ui::{self, words},
};

#[component]
pub fn Leaderboard() -> Html {
    // The address's query chooses the preset, and people or bots.
    use_location();
    let chosen = host::query("preset").and_then(|slug| Preset::from_slug(&slug));
    let chosen = chosen.unwrap_or(Preset::SideStacker);
    let bots = host::query("bots").is_some();
    let title = match bots {
        true => t!("leaderboard-bots-of", game = words::preset(chosen)),
        false => t!("leaderboard-of", game = words::preset(chosen)),
    };
    ui::use_title(title.clone());

    let link = |preset: Preset, of_bots: bool, label: String| {
        let href =
            format!("/leaderboard?preset={}{}", preset.slug(), if of_bots { "&bots" } else { "" });
        html! { <a {href} aria-current={((preset, of_bots) == (chosen, bots)).then_some("page")}>{ label }</a> }
    };
    html! {
        <div class="narrow stack">
            <div class="cluster cluster-spread">
                <h1>{ t!("leaderboard-title") }</h1>
                <nav class="tabs" aria-label={t!("leaderboard-kinds")}>
                    { link(chosen, false, t!("leaderboard-people")) }
                    { link(chosen, true, t!("leaderboard-bots")) }
                </nav>
            </div>
            <nav class="leaderboard-presets" aria-label={t!("leaderboard-presets")}>
                { for Preset::ALL.map(|preset| link(preset, bots, words::preset(preset))) }
            </nav>
            <Standings preset={chosen} {bots} {title} />
        </div>
    }
}
