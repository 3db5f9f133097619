//! The tournaments' enums and inputs.

use async_graphql::{Enum, ID, InputObject};
use domain::tournament::{Format, Settings};
use domain::{PlayerId, Refusal, reasons};
use unicode_normalization::UnicodeNormalization;

use crate::graphql::games::{Preset, TimeControlInput};
use crate::graphql::scalars::DateTime;

/// How entrants are paired.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub enum TournamentFormat {
    /// Whoever is free is paired again, until the time is up.
    Arena,
    /// Equal scores meet, for a set number of rounds.
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
}

impl From<Format> for TournamentFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Arena { .. } => Self::Arena,
            Format::Swiss { .. } => Self::Swiss,
            Format::RoundRobin => Self::RoundRobin,
        }
    }
}

/// Where a tournament is in its life.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::tournament::Status")]
pub enum TournamentStatus {
    /// It takes entries, and has not started.
    Open,
    /// It is being played.
    Running,
    /// Its standings are final.
    Finished,
    /// It was called off, or never had two entrants.
    Cancelled,
}

/// Who may enter a tournament.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "domain::tournament::Admission")]
pub enum Admission {
    /// People and bots.
    Everyone,
    /// No bots.
    People,
    /// Only bots.
    Bots,
}

/// The terms of a new tournament.
#[derive(InputObject)]
pub struct CreateTournamentInput {
    /// At most 60 characters.
    name: String,
    /// How entrants are paired.
    format: TournamentFormat,
    /// The game.
    preset: Preset,
    /// The clock of each game.
    time_control: TimeControlInput,
    /// Guests cannot enter a rated one.
    #[graphql(default = false)]
    rated: bool,
    /// An unlisted one is open to whoever has the link.
    #[graphql(default = true)]
    is_listed: bool,
    /// Who may enter.
    #[graphql(default_with = "Admission::Everyone")]
    admission: Admission,
    /// When left out, it starts on `startTournament`.
    starts_at: Option<DateTime>,
    /// For a Swiss, from 1 to 30. It ends sooner when no round can be paired.
    rounds: Option<i32>,
    /// For an arena, up to a day. A game that ends later does not count.
    duration_seconds: Option<i32>,
    /// The pause before each later round.
    #[graphql(default = 30)]
    break_seconds: i32,
    /// 1, or 2 with the seats swapped, which cancels the first player's advantage. An arena has 1.
    #[graphql(default = 1)]
    games_per_pairing: i32,
    /// Sent again with the same key, it returns the first tournament.
    pub idempotency_key: Option<String>,
}

impl CreateTournamentInput {
    pub fn settings(&self, organiser: PlayerId) -> Result<Settings, Refusal> {
        let format = match (self.format, self.rounds, self.duration_seconds) {
            (TournamentFormat::Arena, None, Some(seconds)) => Format::Arena { seconds },
            (TournamentFormat::Swiss, Some(rounds), None) => Format::Swiss { rounds },
            (TournamentFormat::RoundRobin, None, None) => Format::RoundRobin,
            (format, rounds, _) if rounds.is_some() != (format == TournamentFormat::Swiss) => {
                return Err(Refusal::from(reasons::ROUNDS_FOR_SWISS).within("rounds"));
            }
            _ => return Err(Refusal::from(reasons::DURATION_FOR_ARENA).within("durationSeconds")),
        };
        Ok(Settings {
            name: self.name.trim().nfc().collect(),
            organiser,
            format,
            preset: self.preset.into(),
            time_control: self.time_control.parse()?,
            rated: self.rated,
            is_listed: self.is_listed,
            admission: self.admission.into(),
            starts_at: self.starts_at.map(|it| it.0),
            break_seconds: self.break_seconds,
            games_per_pairing: self.games_per_pairing,
        })
    }
}

/// Names the tournament that a command is for.
#[derive(InputObject)]
pub struct TournamentInput {
    /// The tournament.
    pub tournament_id: ID,
}

/// Names an entrant.
#[derive(InputObject)]
pub struct RemoveEntrantInput {
    /// The tournament.
    pub tournament_id: ID,
    /// The player to remove from it.
    pub player_id: ID,
}
