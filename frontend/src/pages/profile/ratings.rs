use domain::{PlayerId, Preset};
use yew::prelude::*;

use super::chart::Chart;
use crate::{
    t,
    ui::{self, rating::Rating, words},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: PlayerId,
    pub ratings: [(Preset, Rating); 5],
}

/// A rating for each preset, and the chart of one: at first, of the most played.
#[component]
pub fn Ratings(Props { player, ratings }: &Props) -> Html {
    let chosen = use_state(|| None);
    let played = ratings.iter().filter(|(_, rating)| rating.games_played > 0);
    let favourite =
        played.clone().max_by_key(|(_, rating)| rating.games_played).map(|&(preset, _)| preset);
    let shown = chosen.or(favourite);

    let tile = |&(preset, rating): &(Preset, Rating)| {
        let chosen = chosen.setter();
        html! {
            <label>
                <input type="radio" name="preset" checked={shown == Some(preset)} onchange={move |_| chosen.set(Some(preset))} />
                <span class="rating-tile">
                    <span class="small">{ words::preset(preset) }</span>
                    { rating.figure() }
                    <span class="small muted">{ t!("ratings-games", count = rating.games_played) }</span>
                </span>
            </label>
        }
    };
    html! {
        <section class="card stack" aria-labelledby="ratings-title">
            <h2 id="ratings-title">{ t!("ratings-title") }</h2>
            if let Some(preset) = shown {
                <div class="choices rating-tiles" role="radiogroup" aria-labelledby="ratings-title">{ for played.map(tile) }</div>
                <Chart player={*player} {preset} />
            } else {
                <ui::Empty title={t!("ratings-empty")} icon="trophy"><p>{ t!("ratings-empty-text") }</p></ui::Empty>
            }
        </section>
    }
}
