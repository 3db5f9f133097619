use domain::Computer;
use yew::prelude::*;

use super::games::Games;
use crate::{
    i18n, t,
    ui::{Player, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: Player,
    pub level: u8,
}

/// The profile of one of the computer's levels, which has no ratings and cannot be invited.
#[component]
pub fn ComputerProfile(&Props { ref player, level }: &Props) -> Html {
    let link = |other: u8| {
        html! {
            <a href={format!("/player/Computer%20{other}")} aria-label={t!("player-computer", level = other)} aria-current={(other == level).then_some("page")}>
                { i18n::number(other) }
            </a>
        }
    };
    html! {
        <div class="stack profile">
            <div class="profile-header">
                <img class="avatar avatar-large" src={player.avatar_url.clone()} alt="" width="88" height="88" />
                <div class="profile-identity">
                    <div class="cluster">
                        <h1>{ player.name() }</h1>
                        <span class="badge badge-accent">{ t!("badge-computer") }</span>
                    </div>
                    <p class="profile-facts small muted">
                        <span><span class="presence presence-online" />{ t!("computer-always") }</span>
                    </p>
                </div>
                <div class="cluster cluster-filled">
                    <a class="button button-primary" href={format!("/?new&computer={level}")}>{ icon("play") }{ t!("computer-play") }</a>
                </div>
            </div>
            <div class="profile-columns">
                <section class="card stack" aria-labelledby="computer-title">
                    <h2 id="computer-title">{ t!("computer-about") }</h2>
                    <p>{ t!("computer-about-text") }</p>
                    <nav class="leaderboard-presets computer-levels" aria-label={t!("computer-levels")}>{ for Computer::LEVELS.map(link) }</nav>
                </section>
                <Games player={player.clone()} />
            </div>
        </div>
    }
}
