//! Instants and durations, in milliseconds.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A duration.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

/// Milliseconds since the Unix epoch. Its sums saturate, as a pasted game may hold any number.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Timestamp(pub i64);

impl Add<Millis> for Timestamp {
    type Output = Self;

    fn add(self, duration: Millis) -> Self {
        Self(self.0.saturating_add(duration))
    }
}

impl Sub<Millis> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Millis) -> Self {
        Self(self.0.saturating_sub(duration))
    }
}

impl Timestamp {
    /// The time that has passed since `earlier`. Never negative: two nodes' clocks may disagree.
    pub fn since(self, earlier: Self) -> Millis {
        self.0.saturating_sub(earlier.0).max(0)
    }
}

/// A time during which no node was serving.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub from: Timestamp,
    pub until: Timestamp,
}
