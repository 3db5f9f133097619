use domain::Preset;
use yew::prelude::*;

use super::operations::{Ranking, Standing, ranking};
use crate::{
    api::session::use_session,
    i18n, t,
    ui::{self, PlayerName, paging::use_pages, words},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub preset: Preset,
    pub bots: bool,
    pub title: AttrValue,
}

#[component]
pub fn Standings(&Props { preset, bots, ref title }: &Props) -> Html {
    let viewer = use_session().viewer_id();
    let pages = use_pages::<Ranking, _, _>(|after| ranking::Variables {
        preset: preset.into(),
        bots,
        after,
    });

    let row = |(rank, Standing { player, rating }): (usize, &Standing)| {
        html! {
            <tr aria-current={(Some(player.id) == viewer).then_some("true")}>
                <td><span class="standings-rank">{ i18n::number(rank) }</span></td>
                <th scope="row"><PlayerName player={player.clone()} avatar=true presence=true /></th>
                <td>{ rating.figure() }</td>
                <td class="muted">{ i18n::number(rating.games_played) }</td>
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
                            <th scope="col">{ t!("standing-games") }</th>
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
