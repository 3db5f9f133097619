use serde::Deserialize;

use crate::{
    api::{operation, wire::Preset},
    ui::{Player, paging::Paged, rating::Rating},
};

#[derive(Deserialize)]
pub struct Standing {
    pub player: Player,
    pub rating: Rating,
}

operation!(Ranking, "queries/leaderboard.graphql" => Paged<Standing>);
