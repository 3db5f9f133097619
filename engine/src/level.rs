//! How well the computer plays.

use std::fmt;

use serde::{Deserialize, Serialize};

/// From 1, which a beginner can beat, to 8, which is full strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct Level(u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("The computer's level must be from {min} to {max}, not {0}.", min = Level::MIN, max = Level::MAX)]
pub struct LevelOutOfRange(pub i32);

impl Level {
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(8);

    pub fn new(number: i32) -> Result<Self, LevelOutOfRange> {
        Self::all().find(|level| i32::from(level.0) == number).ok_or(LevelOutOfRange(number))
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    pub const fn get(self) -> u8 {
        self.0
    }

    /// This level's row of a table that has one for each.
    pub(crate) const fn of<T: Copy>(self, table: &[T; Self::MAX.0 as usize]) -> T {
        table[self.0 as usize - 1]
    }
}

impl TryFrom<i32> for Level {
    type Error = LevelOutOfRange;

    fn try_from(number: i32) -> Result<Self, LevelOutOfRange> {
        Self::new(number)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
