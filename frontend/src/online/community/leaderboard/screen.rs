use domain::Preset;
use yew::prelude::*;
use yew_router::hooks::use_location;

use super::standings::Standings;
use crate::{host, online::words, t, ui};

#[component]
pub fn Leaderboard() -> Html {
    // The address's query chooses the preset.
    use_location();
    let chosen = host::query("preset").and_then(|slug| Preset::from_slug(&slug));
    let chosen = chosen.unwrap_or(Preset::SideStacker);
    ui::use_title(t!("leaderboard-of", game = words::preset(chosen)));

    let tab = |preset: Preset| {
        html! {
            <a href={format!("/leaderboard?preset={}", preset.slug())} aria-current={(preset == chosen).then_some("page")}>
                { words::preset(preset) }
            </a>
        }
    };
    html! {
        <div class="narrow stack">
            <h1>{ t!("leaderboard-title") }</h1>
            <nav class="leaderboard-presets" aria-label={t!("leaderboard-presets")}>{ for Preset::ALL.map(tab) }</nav>
            <Standings preset={chosen} />
        </div>
    }
}
