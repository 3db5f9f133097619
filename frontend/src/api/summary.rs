//! The fields of a game that lists show.

use domain::{GameId, Seat, TimeControl, Version};
use serde::Deserialize;

use super::wire::{self, DateTime, GameStatus};
use crate::{
    t,
    ui::{Player, words},
};

/// Read from the `GameSummary` fragment of `queries/lobby.graphql`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub id: GameId,
    pub version: Version,
    pub name: String,
    pub status: GameStatus,
    pub preset: Option<wire::Preset>,
    pub rules: RulesSummary,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    pub first_player: Option<Player>,
    pub second_player: Option<Player>,
    pub invited: Option<Player>,
    pub outcome: Option<Outcome>,
    pub move_count: u32,
    pub is_viewers_turn: bool,
    pub created_at: DateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "__typename")]
pub enum RulesSummary {
    #[serde(rename = "LineRules")]
    Line { rows: i32, columns: i32 },
    #[serde(rename = "DuelRules")]
    Duel { size: i32 },
    #[serde(rename = "MarkingRules")]
    Marking { size: i32 },
    /// Rules with nothing to choose, which are always a preset.
    #[serde(other)]
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Outcome {
    pub winner: Option<wire::Seat>,
}

impl GameSummary {
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        match seat {
            Seat::First => self.first_player.as_ref(),
            Seat::Second => self.second_player.as_ref(),
        }
    }

    /// The seated players.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.first_player.iter().chain(&self.second_player)
    }

    /// Whether joining means taking over a position. A duel's moves so far are only its fleets.
    pub fn is_half_played(&self) -> bool {
        let is_duel = matches!(self.rules, RulesSummary::Duel { .. });
        !is_duel && self.status == GameStatus::Waiting && self.move_count > 0
    }

    pub fn winner(&self) -> Option<Seat> {
        self.outcome?.winner.map(Seat::from)
    }

    pub fn terms(&self) -> String {
        let sized = |game, rows: i32, columns: i32| {
            t!("game-sized", game = game, rows = rows, columns = columns)
        };
        let game = match (self.preset, self.rules) {
            (Some(preset), _) => words::preset(preset.into()),
            (None, RulesSummary::Line { rows, columns }) => sized(t!("game-custom"), rows, columns),
            (None, RulesSummary::Duel { size }) => sized(t!("battleship"), size, size),
            (None, RulesSummary::Marking { size }) => sized(t!("marking"), size, size),
            (None, RulesSummary::Fixed) => t!("game-custom"),
        };
        words::terms(game, self.time_control, self.rated)
    }
}
