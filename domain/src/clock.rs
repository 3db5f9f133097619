//! Chess-style clocks with an increment.

use serde::{Deserialize, Serialize};

use crate::{BySeat, DAY, HOUR, MINUTE, Millis, Refusal, SECOND, Seat, Timestamp, reasons};

const LONGEST: Millis = 14 * DAY;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TimeControl {
    initial_seconds: i32,
    increment_seconds: i32,
}

impl TimeControl {
    pub fn new(initial_seconds: i32, increment_seconds: i32) -> Result<Self, Refusal> {
        let longest = (LONGEST / SECOND) as i32;
        reasons::INITIAL_TIME
            .unless_in(initial_seconds, 1..=longest)
            .map_err(|refusal| refusal.within("initialSeconds"))?;
        reasons::INCREMENT
            .unless_in(increment_seconds, 0..=longest)
            .map_err(|refusal| refusal.within("incrementSeconds"))?;
        Ok(Self { initial_seconds, increment_seconds })
    }

    pub const fn initial_seconds(self) -> i32 {
        self.initial_seconds
    }

    pub const fn increment_seconds(self) -> i32 {
        self.increment_seconds
    }

    /// Whether twenty moves leave each player at most three hours.
    pub fn is_live(self) -> bool {
        self.for_twenty_moves() <= 3 * HOUR
    }

    /// How long a player may be disconnected on their own turn before the win can be claimed.
    pub(crate) fn longest_absence(self) -> Millis {
        (self.for_twenty_moves() / 10).clamp(30 * SECOND, 5 * MINUTE)
    }

    fn for_twenty_moves(self) -> Millis {
        self.initial() + 20 * self.increment()
    }

    pub(crate) fn initial(self) -> Millis {
        Millis::from(self.initial_seconds) * SECOND
    }

    fn increment(self) -> Millis {
        Millis::from(self.increment_seconds) * SECOND
    }
}

/// Both players' time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// What each seat had when its clock last stopped.
    saved: BySeat<Millis>,
    running: Option<(Seat, Timestamp)>,
}

impl Clock {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { control, saved: BySeat([control.initial(); 2]), running: None }
    }

    pub fn running(&self) -> Option<Seat> {
        self.running.map(|(seat, _)| seat)
    }

    pub fn remaining(&self, seat: Seat, now: Timestamp) -> Millis {
        match self.running {
            Some((running, since)) if running == seat => {
                (self.saved[seat] - now.since(since)).max(0)
            }
            _ => self.saved[seat],
        }
    }

    /// Whose time runs out next, and when.
    pub fn timeout(&self) -> Option<(Seat, Timestamp)> {
        self.running.map(|(seat, since)| (seat, since + self.saved[seat]))
    }

    /// Stops the running clock, adds the increment if its player `moved`, and starts `next`'s.
    pub(crate) fn switch(&mut self, next: Option<Seat>, moved: bool, now: Timestamp) {
        if let Some(seat) = self.running() {
            let earned = if moved { self.control.increment() } else { 0 };
            self.saved[seat] = (self.remaining(seat, now) + earned).min(LONGEST);
        }
        self.running = next.map(|seat| (seat, now));
    }

    /// What each seat had when the present turn began.
    pub(crate) const fn saved(&self) -> BySeat<Millis> {
        self.saved
    }

    pub(crate) const fn restore(&mut self, saved: BySeat<Millis>) {
        self.saved = saved;
    }

    pub(crate) fn credit(&mut self, duration: Millis) {
        self.running = self.running.map(|(seat, since)| (seat, since + duration));
    }
}
