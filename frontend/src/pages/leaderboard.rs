//! `/leaderboard`: the players of each preset, by rating.

use serde::Deserialize;
use yew::prelude::*;
use yew_router::hooks::use_location;

use crate::{
    api::{operation, session::use_session, wire::Preset},
    host, i18n, t,
    ui::{
        self, Player, PlayerName,
        paging::{Paged, use_pages},
        player::Rating,
        words,
    },
};

#[derive(Deserialize)]
pub struct Standing {
    pub player: Player,
    pub rating: Rating,
    pub record: ranking::RankingPageNodesRecord,
}

operation!(Ranking, "queries/leaderboard.graphql" => Paged<Standing>);

#[component]
pub fn Leaderboard() -> Html {
    // The address's query chooses the preset, and people or bots.
    use_location();
    let chosen = host::query("preset").and_then(|slug| domain::Preset::from_slug(&slug));
    let chosen = chosen.unwrap_or(domain::Preset::SideStacker);
    let bots = host::query("bots").is_some();
    let title = match bots {
        true => t!("leaderboard-bots-of", game = words::preset(chosen)),
        false => t!("leaderboard-of", game = words::preset(chosen)),
    };
    ui::use_title(title.clone());

    let link = |preset: domain::Preset, of_bots: bool, label: String| {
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
                { for domain::Preset::ALL.map(|preset| link(preset, bots, words::preset(preset))) }
            </nav>
            <Standings preset={chosen} {bots} {title} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct StandingsProps {
    pub preset: domain::Preset,
    pub bots: bool,
    pub title: AttrValue,
}

#[component]
fn Standings(&StandingsProps { preset, bots, ref title }: &StandingsProps) -> Html {
    let viewer = use_session().viewer_id();
    let pages = use_pages::<Ranking, _, _>(|after| ranking::Variables {
        preset: preset.into(),
        bots,
        after,
    });

    let row = |(rank, Standing { player, rating, record }): (usize, &Standing)| {
        html! {
            <tr aria-current={(Some(player.id) == viewer).then_some("true")}>
                <td><span class="standings-rank">{ i18n::number(rank) }</span></td>
                <th scope="row"><PlayerName player={player.clone()} avatar=true presence=true /></th>
                <td>{ rating.view() }</td>
                for count in [record.wins, record.draws, record.losses] {
                    <td class="muted standings-count">{ i18n::number(count as usize) }</td>
                }
            </tr>
        }
    };
    let empty = html! {
        <ui::Empty title={t!("leaderboard-empty")} icon="trophy">
            if bots {
                <p>{ t!("leaderboard-bots-empty-text", game = words::preset(preset)) }</p>
            } else {
                <p>{ t!("leaderboard-empty-text", game = words::preset(preset)) }</p>
                <a class="button button-primary" href={format!("/?new={}", preset.slug())}>{ t!("new-game") }</a>
            }
        </ui::Empty>
    };
    let table = pages.view(empty, |standings| {
        let has_provisional = standings.iter().any(|standing| standing.rating.is_provisional);
        html! {
            <>
                <table class="table standings" aria-label={title}>
                    <thead>
                        <tr>
                            <th scope="col">{ t!("standing-rank") }</th>
                            <th scope="col">{ t!("standing-player") }</th>
                            <th scope="col">{ t!("standing-rating") }</th>
                            for (short, title) in [(t!("standing-w"), t!("row-won")), (t!("standing-d"), t!("row-drawn")), (t!("standing-l"), t!("row-lost"))] {
                                <th scope="col" class="standings-count" aria-label={title.clone()}><abbr {title}>{ short }</abbr></th>
                            }
                        </tr>
                    </thead>
                    <tbody>{ for (1..).zip(standings).map(row) }</tbody>
                </table>
                if has_provisional {
                    <p class="small muted">{ t!("standing-provisional-text") }</p>
                }
            </>
        }
    });
    html! { <div class="card stack">{ table }</div> }
}
