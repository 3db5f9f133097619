//! The size of a duel, and the lengths of its ships.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Refusal, reasons, text};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "Unchecked")]
pub struct DuelRules {
    size: i32,
    ship_lengths: Arc<[i32]>,
}

impl DuelRules {
    pub const SIZES: RangeInclusive<i32> = 2..=26;
    pub const MAX_SHIPS: usize = 30;

    pub fn new(size: i32, ship_lengths: Vec<i32>) -> Result<Self, Refusal> {
        reasons::SIZE_OUT_OF_RANGE
            .unless_in(size, Self::SIZES)
            .map_err(|refusal| refusal.within("size"))?;
        let rules = Self { size, ship_lengths: ship_lengths.into() };
        rules.check_lengths().map_err(|refusal| refusal.within("shipLengths"))?;
        Ok(rules)
    }

    /// 10 x 10, with ships of 5, 4, 3, 3 and 2 cells.
    pub fn classic() -> Self {
        Self::classic_on(10)
    }

    /// The classic ships on a board of 5 or more cells a side.
    pub(crate) fn classic_on(size: i32) -> Self {
        Self { size, ship_lengths: [5, 4, 3, 3, 2].into() }
    }

    pub const fn size(&self) -> i32 {
        self.size
    }

    pub fn ship_lengths(&self) -> &[i32] {
        &self.ship_lengths
    }

    fn check_lengths(&self) -> Result<(), Refusal> {
        reasons::SHIP_COUNT.unless_in(self.ship_lengths.len(), 1..=Self::MAX_SHIPS)?;
        for &length in self.ship_lengths() {
            reasons::SHIP_LENGTH.unless_in(length, 1..=self.size)?;
        }
        self.packed().map(drop).ok_or_else(|| reasons::FLEET_TOO_BIG.with("size", self.size))
    }
}

/// Such as `duel 8x8 4,3,2`.
impl fmt::Display for DuelRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths = text::list(self.ship_lengths.iter().copied()).replace(' ', "");
        write!(f, "duel {0}x{0} {lengths}", self.size)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Unchecked {
    size: i32,
    ship_lengths: Vec<i32>,
}

impl TryFrom<Unchecked> for DuelRules {
    type Error = Refusal;

    fn try_from(rules: Unchecked) -> Result<Self, Refusal> {
        Self::new(rules.size, rules.ship_lengths)
    }
}
