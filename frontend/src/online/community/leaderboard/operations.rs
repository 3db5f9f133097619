use serde::Deserialize;

use crate::online::{
    Player,
    api::{operation, wire::Preset},
    community::{paging::Paged, rating::Rating},
};

#[derive(Deserialize)]
pub struct Standing {
    pub player: Player,
    pub rating: Rating,
}

operation!(Ranking, "queries/leaderboard.graphql" => Paged<Standing>);
