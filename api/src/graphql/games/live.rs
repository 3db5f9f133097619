//! What changes while a game is played, beside its board: clocks, offers and the audience.

use async_graphql::{Object, SimpleObject};
use domain::Timestamp;

use super::{OfferKind, Seat};
use crate::graphql::scalars::DateTime;

/// The time that each player gets.
#[derive(SimpleObject)]
pub struct TimeControl {
    /// On each clock at the start.
    initial_seconds: i32,
    /// Added after each move.
    increment_seconds: i32,
}

impl From<domain::TimeControl> for TimeControl {
    fn from(control: domain::TimeControl) -> Self {
        Self {
            initial_seconds: control.initial_seconds(),
            increment_seconds: control.increment_seconds(),
        }
    }
}

pub struct Clock {
    clock: domain::Clock,
    now: Timestamp,
}

impl Clock {
    pub const fn new(clock: domain::Clock, now: Timestamp) -> Self {
        Self { clock, now }
    }
}

/// Both players' time, as the server keeps it.
#[Object]
impl Clock {
    /// What a player has left at the time of this reply.
    async fn remaining_ms(&self, #[graphql(desc = "Whose time.")] seat: Seat) -> i64 {
        self.clock.remaining(seat.into(), self.now)
    }

    /// Whose time is running out. Null before both have moved, and after the end.
    async fn running(&self) -> Option<Seat> {
        self.clock.running().map(Into::into)
    }
}

/// A proposal to the opponent.
#[derive(SimpleObject)]
pub struct Offer {
    /// What is proposed.
    kind: OfferKind,
    /// Who made it.
    seat: Seat,
    /// The version of the event that made it.
    version: i32,
}

impl From<domain::Offer> for Offer {
    fn from(offer: domain::Offer) -> Self {
        Self { kind: offer.kind.into(), seat: offer.seat.into(), version: offer.version.0 }
    }
}

/// Who is at a game, and who should be.
#[derive(SimpleObject)]
pub struct GameAudience {
    /// How many follow its events without a seat.
    spectator_count: usize,
    /// The player who has dropped out of a live game while their own clock is running, if any.
    absences: Vec<Absence>,
}

impl From<crate::games::Audience> for GameAudience {
    fn from(audience: crate::games::Audience) -> Self {
        let absence = |it: domain::Absence| Absence {
            seat: it.seat.into(),
            claimable_at: DateTime(it.claimable_at),
        };
        Self {
            spectator_count: audience.spectators,
            absences: audience.absences.into_iter().map(absence).collect(),
        }
    }
}

/// A disconnected player's countdown.
#[derive(SimpleObject)]
pub struct Absence {
    /// Who is away.
    seat: Seat,
    /// From then on their opponent may `claimWin`.
    claimable_at: DateTime,
}
