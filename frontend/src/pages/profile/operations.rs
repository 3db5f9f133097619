use domain::Preset as Standard;
use serde::Deserialize;

use crate::{
    api::{
        GameSummary, operation,
        wire::{DateTime, GameStatus, Preset, Seat},
    },
    pages::moderation::Subject,
    ui::{paging::Paged, rating::Rating},
};

#[derive(Deserialize)]
pub struct Found {
    pub player: Option<Profile>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    #[serde(flatten)]
    pub subject: Subject,
    pub created_at: DateTime,
    pub last_active_at: DateTime,
    pub viewer_has_blocked: bool,
    pub record: Record,
    pub progress: Progress,
    tic_tac_toe: Rating,
    gomoku: Rating,
    side_stacker: Rating,
    connect_four: Rating,
    battleship: Rating,
}

impl Profile {
    pub fn ratings(&self) -> [(Standard, Rating); 5] {
        Standard::ALL.map(|preset| match preset {
            Standard::TicTacToe => (preset, self.tic_tac_toe),
            Standard::Gomoku => (preset, self.gomoku),
            Standard::SideStacker => (preset, self.side_stacker),
            Standard::ConnectFour => (preset, self.connect_four),
            Standard::Battleship => (preset, self.battleship),
        })
    }
}

pub type Record = player_profile::PlayerProfilePlayerRecord;
pub type Progress = player_profile::PlayerProfilePlayerProgress;
pub type RatingPoint = rating_history::RatingHistoryPlayerRatingHistory;

operation!(PlayerNamed, "queries/profile.graphql");
operation!(PlayerProfile, "queries/profile.graphql" => Found);
operation!(RatingHistory, "queries/profile.graphql");
operation!(PlayerGames, "queries/lobby-games.graphql" => Paged<GameSummary>);
