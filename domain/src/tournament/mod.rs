//! Arenas, Swiss tournaments and round robins. Like a game, a tournament is a fold of its events.
//!
//! - [`Tournament::decide`] turns a command into events, or refuses it.
//! - [`Tournament::score`] takes in a game that has ended.
//! - [`Tournament::advance`] gives what is due by itself: the start, pairings and the end.
//! - [`Tournament::evolve`] folds one event into the state.

mod advance;
mod arena;
mod decide;
mod event;
mod evolve;
mod pairing;
mod round_robin;
mod seating;
mod settings;
mod standings;
mod swiss;

use std::sync::Arc;

pub use advance::{Context, FinishedGame};
pub use decide::{Applicant, Command, Official};
pub use event::{Event, NewGame};
pub use pairing::{GameResult, PairedGame, Pairing, Points};
use rpds::{HashTrieMapSync, HashTrieSetSync, VectorSync};
use seating::SeatHistory;
pub use settings::{Admission, Format, Settings};
pub use standings::{Standing, Standings, TieBreak};

use crate::{GameId, PlayerId, Timestamp, Version};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    Running,
    Finished,
    Cancelled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    Active,
    /// Missed a game of an arena, and has not come back.
    Paused,
    Withdrawn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entrant {
    pub player: PlayerId,
    pub attendance: Attendance,
    /// The version of their first entry.
    entered: Version,
    points: Points,
    wins: u32,
    seats: SeatHistory,
    /// The number of their latest pairing.
    latest: Option<u32>,
    /// When they entered, or their last game was scored.
    free_since: Timestamp,
}

impl Entrant {
    pub fn is_active(&self) -> bool {
        self.attendance == Attendance::Active
    }
}

/// Who plays whom next, by seat.
#[derive(Default)]
struct Round {
    boards: Vec<[PlayerId; 2]>,
    byes: Vec<PlayerId>,
}

/// The server copies it for each event. Its collections are persistent, so copies share them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tournament {
    settings: Arc<Settings>,
    version: Version,
    status: Status,
    entrants: HashTrieMapSync<PlayerId, Entrant>,
    removed: HashTrieSetSync<PlayerId>,
    pairings: VectorSync<Pairing>,
    /// How many pairings lack a result.
    unfinished: usize,
    /// The rounds paired so far. Always 0 in an arena.
    round: i32,
    /// When an arena ends, or the next round may be paired. `None` during a round.
    timer: Option<Timestamp>,
    /// Outages before this instant are already accounted for in `timer`.
    credited_until: Timestamp,
    paired_at: Option<Timestamp>,
    created_at: Timestamp,
    started_at: Option<Timestamp>,
    finished_at: Option<Timestamp>,
    updated_at: Timestamp,
}

impl Tournament {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub const fn version(&self) -> Version {
        self.version
    }

    pub const fn status(&self) -> Status {
        self.status
    }

    /// Those who left before the start are not among them.
    pub fn entrants(&self) -> impl ExactSizeIterator<Item = &Entrant> {
        self.entrants.values()
    }

    pub fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.get(&player)
    }

    fn entrants_by_entry(&self) -> Vec<&Entrant> {
        let mut entrants: Vec<_> = self.entrants().collect();
        entrants.sort_unstable_by_key(|entrant| entrant.entered);
        entrants
    }

    fn can_pair(&self) -> bool {
        self.entrants().filter(|entrant| entrant.is_active()).count() >= 2
    }

    pub fn was_removed(&self, player: PlayerId) -> bool {
        self.removed.contains(&player)
    }

    /// The rounds planned. `None` in an arena.
    pub fn rounds(&self) -> Option<i32> {
        match self.settings.format {
            Format::Arena { .. } => None,
            Format::Swiss { rounds } => Some(rounds),
            Format::RoundRobin => Some(round_robin::round_count(self.entrants.size()) as i32),
        }
    }

    /// From 1. `None` before the start, and in an arena.
    pub fn current_round(&self) -> Option<i32> {
        (self.round > 0).then_some(self.round)
    }

    /// The pairings from number `first` on, oldest first.
    pub fn pairings_from(&self, first: usize) -> impl Iterator<Item = (usize, &Pairing)> {
        (first..self.pairings.len()).map(|number| (number, &self.pairings[number]))
    }

    /// The number of the first pairing of this round or a later one.
    pub fn first_pairing_of(&self, round: i32) -> usize {
        let (mut low, mut high) = (0, self.pairings.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.pairings[middle].round < Some(round) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    pub fn pairing(&self, number: usize) -> Option<&Pairing> {
        self.pairings.get(number)
    }

    /// A player's pairings, latest first.
    pub fn history(&self, player: PlayerId) -> impl Iterator<Item = &Pairing> {
        let pairing = |number: Option<u32>| self.pairing(number? as usize);
        let latest = pairing(self.entrant(player).and_then(|entrant| entrant.latest));
        std::iter::successors(latest, move |it| {
            pairing(it.previous[usize::from(it.first != player)])
        })
    }

    /// Whether all of a pairing's games have been scored.
    pub fn is_complete(&self, pairing: &Pairing) -> bool {
        let scored = pairing.games.iter().filter(|game| game.result.is_some()).count();
        pairing.second.is_none() || scored as i32 == self.settings.games_per_pairing
    }

    /// The game that a player should be playing now.
    pub fn game_of(&self, player: PlayerId) -> Option<GameId> {
        self.history(player).next().filter(|_| self.status == Status::Running)?.unscored_game()
    }

    /// The games whose results it waits for, in no order.
    pub fn live_games(&self) -> impl Iterator<Item = GameId> {
        let as_first =
            |it: &&Entrant| self.history(it.player).take(1).any(|p| p.first == it.player);
        self.entrants().filter(as_first).filter_map(|entrant| self.game_of(entrant.player))
    }

    pub const fn created_at(&self) -> Timestamp {
        self.created_at
    }

    pub const fn started_at(&self) -> Option<Timestamp> {
        self.started_at
    }

    /// When a running arena's time is up.
    pub fn ends_at(&self) -> Option<Timestamp> {
        self.timer.filter(|_| self.settings.format.is_arena())
    }

    /// When the break between two rounds ends.
    pub fn next_round_at(&self) -> Option<Timestamp> {
        self.timer.filter(|_| !self.settings.format.is_arena())
    }

    /// When it finished or was cancelled.
    pub const fn finished_at(&self) -> Option<Timestamp> {
        self.finished_at
    }

    /// The time of the newest event.
    pub const fn updated_at(&self) -> Timestamp {
        self.updated_at
    }
}
