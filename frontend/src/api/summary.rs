//! The fields of a game that lists show.

use domain::{GameId, PlayerId, Seat, TimeControl, Version};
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
    pub finished_at: Option<DateTime>,
    /// This and `open_offers` come only with the viewer's own games.
    pub deadline: Option<DateTime>,
    #[serde(default)]
    pub open_offers: Vec<OpenOffer>,
    #[serde(flatten)]
    pub ratings: RatingChanges,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct OpenOffer {
    pub kind: wire::OfferKind,
    pub seat: wire::Seat,
}

/// Empty where they were not asked for, and for a game that moved no rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RatingChanges {
    first_change: Option<f64>,
    second_change: Option<f64>,
    first_after: Option<f64>,
    second_after: Option<f64>,
}

impl RatingChanges {
    /// The rating that the game left, and how far it moved.
    pub fn of(self, seat: Seat) -> Option<(f64, f64)> {
        match seat {
            Seat::First => self.first_after.zip(self.first_change),
            Seat::Second => self.second_after.zip(self.second_change),
        }
    }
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

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Outcome {
    pub winner: Option<wire::Seat>,
    reason: String,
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
        self.outcome.as_ref()?.winner.map(Seat::from)
    }

    pub fn is_aborted(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.reason == "ABORTED")
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.player(seat).is_some_and(|it| it.id == player))
    }

    /// When it ended, or else when it was created.
    pub fn dated(&self) -> &DateTime {
        self.finished_at.as_ref().unwrap_or(&self.created_at)
    }

    /// Sorts the game whose time runs out first to the front, and games without a clock by age.
    pub fn urgency(&self) -> (bool, &DateTime) {
        (self.deadline.is_none(), self.deadline.as_ref().unwrap_or(&self.created_at))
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
