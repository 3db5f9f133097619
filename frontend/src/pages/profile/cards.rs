//! The cards below a profile's header.

use std::{collections::BTreeMap, sync::LazyLock};

use domain::PlayerId;
use graphql_client::{GraphQLQuery, QueryBody};
use serde::Deserialize;
use yew::prelude::*;

use super::{Progress, Record, chart::Chart, player_profile};
use crate::{
    api::{Operation, wire::Preset},
    i18n, t,
    ui::{self, player::Rating, words},
};

/// The viewed player's rating in every preset. The schema has only `rating(preset:)`, so the
/// document is put together from the list of presets, with each one's name as its alias.
pub struct PlayerRatings;

#[derive(Deserialize)]
pub struct RatingsReply {
    player: Option<BTreeMap<Preset, Rating>>,
}

impl RatingsReply {
    /// Only the presets in which the player has had a rated game.
    pub fn played(&self) -> Vec<(domain::Preset, Rating)> {
        let ratings =
            self.player.iter().flatten().map(|(&preset, &rating)| (preset.into(), rating));
        ratings.filter(|(_, rating)| rating.games_played > 0).collect()
    }
}

impl GraphQLQuery for PlayerRatings {
    type Variables = player_profile::Variables;
    type ResponseData = RatingsReply;

    fn build_query(variables: Self::Variables) -> QueryBody<Self::Variables> {
        static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
            let fields =
                domain::Preset::ALL.map(|preset| String::from(Preset::from(preset))).map(|name| {
                    format!("{name}: rating(preset: {name}) {{ value gamesPlayed isProvisional }}")
                });
            format!(
                "query PlayerRatings($id: ID!) {{ player: playerById(id: $id) {{ {} }} }}",
                fields.join(" ")
            )
        });
        QueryBody { variables, query: &DOCUMENT, operation_name: "PlayerRatings" }
    }
}

impl Operation for PlayerRatings {
    type Data = RatingsReply;
}

#[derive(PartialEq, Properties)]
pub struct LevelProps {
    pub record: Record,
    pub progress: Progress,
}

/// The record, the points and the level that it has earned, and the rule that gives them.
#[component]
pub fn Level(LevelProps { record, progress }: &LevelProps) -> Html {
    let tally = [
        (t!("record-wins"), record.wins, progress.points_for_win),
        (t!("record-draws"), record.draws, progress.points_for_draw),
        (t!("record-losses"), record.losses, progress.points_for_loss),
    ];
    let to_go = t!(
        "level-to-go",
        count = progress.next_level_at - progress.points,
        level = progress.level + 1
    );
    html! {
        <section class="card stack level" aria-labelledby="level-title">
            <div>
                <h2 id="level-title">{ t!("level-title", level = progress.level) }</h2>
                <p>{ t!("level-points", count = progress.points) }</p>
            </div>
            <label class="stack stack-tight small muted">
                <progress
                    max={(progress.next_level_at - progress.level_starts_at).to_string()}
                    value={(progress.points - progress.level_starts_at).to_string()}
                />
                { to_go }
            </label>
            <dl class="record">
                for (label, count, each) in tally {
                    <div>
                        <dt>{ label }</dt>
                        <dd class="record-count">{ i18n::number(count) }</dd>
                        <dd class="muted">{ t!("record-each", count = each) }</dd>
                    </div>
                }
            </dl>
            <p class="small muted">{ t!("level-rule", step = progress.level_step) }</p>
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct RatingsProps {
    pub player: PlayerId,
    pub ratings: Vec<(domain::Preset, Rating)>,
}

/// A rating for each preset, and the chart of one: at first, of the most played.
#[component]
pub fn Ratings(RatingsProps { player, ratings }: &RatingsProps) -> Html {
    let chosen = use_state(|| None);
    let favourite = ratings.iter().max_by_key(|(_, rating)| rating.games_played).map(|it| it.0);
    let shown = chosen.or(favourite);

    let tile = |&(preset, rating): &(domain::Preset, Rating)| {
        let chosen = chosen.setter();
        html! {
            <label>
                <input type="radio" name="preset" checked={shown == Some(preset)} onchange={move |_| chosen.set(Some(preset))} />
                <span class="rating-tile">
                    <span class="small">{ words::preset(preset) }</span>
                    { rating.view() }
                    <span class="small muted">{ t!("ratings-games", count = rating.games_played) }</span>
                </span>
            </label>
        }
    };
    html! {
        <section class="card stack" aria-labelledby="ratings-title">
            <h2 id="ratings-title">{ t!("ratings-title") }</h2>
            if let Some(preset) = shown {
                <div class="choices rating-tiles" role="radiogroup" aria-labelledby="ratings-title">{ for ratings.iter().map(tile) }</div>
                <Chart player={*player} {preset} />
            } else {
                <ui::Empty title={t!("ratings-empty")} icon="trophy"><p>{ t!("ratings-empty-text") }</p></ui::Empty>
            }
        </section>
    }
}
