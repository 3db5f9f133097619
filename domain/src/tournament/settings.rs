//! What is fixed when a tournament is created, and the limits on it.

use serde::{Deserialize, Serialize};

use crate::{
    BySeat, DAY, Game, MINUTE, PlayerId, Preset, Refusal, TimeControl, Timestamp, TournamentId,
    Visibility, reasons, text,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub name: String,
    pub organiser: PlayerId,
    pub format: Format,
    pub preset: Preset,
    pub time_control: TimeControl,
    pub rated: bool,
    pub is_listed: bool,
    pub admission: Admission,
    /// `None` waits for the organiser.
    pub starts_at: Option<Timestamp>,
    /// The pause before each round but the first.
    pub break_seconds: i32,
    /// 1, or 2 with the seats swapped.
    pub games_per_pairing: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Arena { seconds: i32 },
    Swiss { rounds: i32 },
    RoundRobin,
}

/// Who may enter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admission {
    Everyone,
    People,
    Bots,
}

impl Format {
    pub const MAX_ROUNDS: i32 = 30;

    pub const fn max_entrants(self) -> usize {
        match self {
            Self::Arena { .. } | Self::Swiss { .. } => 2_000,
            Self::RoundRobin => 30,
        }
    }

    pub const fn is_arena(self) -> bool {
        matches!(self, Self::Arena { .. })
    }
}

impl Settings {
    pub const MAX_NAME: usize = 60;
    const MAX_ARENA_SECONDS: i32 = 24 * 3600;
    const MAX_BREAK_SECONDS: i32 = 7 * 24 * 3600;

    /// The first events of one of the tournament's games.
    pub fn create_game(
        &self,
        tournament: TournamentId,
        name: String,
        BySeat([first, second]): BySeat<PlayerId>,
    ) -> Result<Vec<crate::Event>, Refusal> {
        let settings = crate::Settings {
            preset: Some(self.preset),
            time_control: Some(self.time_control),
            rated: self.rated,
            visibility: if self.is_listed { Visibility::Public } else { Visibility::Unlisted },
            tournament: Some(tournament),
            ..crate::Settings::casual(name, first, self.preset.rules())
        };
        Game::create_against(settings, second)
    }

    pub(super) fn check(&self, now: Timestamp) -> Result<(), Refusal> {
        let length = match self.format {
            Format::Arena { seconds } => (
                "durationSeconds",
                reasons::DURATION_OUT_OF_RANGE.unless_in(seconds, 1..=Self::MAX_ARENA_SECONDS),
            ),
            Format::Swiss { rounds } => {
                ("rounds", reasons::ROUNDS_OUT_OF_RANGE.unless_in(rounds, 1..=Format::MAX_ROUNDS))
            }
            Format::RoundRobin => ("rounds", Ok(())),
        };
        // A form gives the start to the minute, and the organiser's clock may be slow.
        let starts = now - 5 * MINUTE..=now + 366 * DAY;
        let is_out_of_reach = self.starts_at.is_some_and(|at| !starts.contains(&at));
        let (games, pause) = (self.games_per_pairing, self.break_seconds);
        let checks = [
            ("name", text::check_visible_line(&self.name, Self::MAX_NAME)),
            length,
            ("startsAt", reasons::START_OUT_OF_RANGE.when(is_out_of_reach)),
            (
                "breakSeconds",
                reasons::BREAK_OUT_OF_RANGE.unless_in(pause, 0..=Self::MAX_BREAK_SECONDS),
            ),
            ("gamesPerPairing", reasons::GAMES_PER_PAIRING.unless_in(games, 1..=2)),
            ("gamesPerPairing", reasons::ARENA_ONE_GAME.when(self.format.is_arena() && games > 1)),
        ];
        checks.into_iter().try_for_each(|(field, check)| check.map_err(|it| it.within(field)))
    }
}
