//! The size of a marking board, and its ships.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::duel::DuelRules;
use crate::ship::Layout;
use crate::{Cell, Refusal, Ship, ShipDraft, reasons};

/// Cheap to clone at any size.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct MarkingRules {
    size: i32,
    #[serde(rename = "ships", serialize_with = "ships_only")]
    layout: Arc<Layout>,
}

impl MarkingRules {
    pub const SIZES: RangeInclusive<i32> = 1..=1000;
    pub const MAX_SHIPS: usize = 10_000;
    /// The most cells that all ships together may cover.
    pub const MAX_CELLS: usize = 100_000;

    /// A ship is any set of cells. It need not be straight or in one piece.
    pub fn new(size: i32, ships: Vec<ShipDraft>) -> Result<Self, Refusal> {
        Self::check_size(size, Self::SIZES)?;
        let layout = Self::lay_out(size, ships).map_err(|refusal| refusal.within("ships"))?;
        Ok(Self { size, layout: Arc::new(layout) })
    }

    /// The five classic ships at random. The same seed gives the same board.
    pub fn classic(size: i32, seed: u64) -> Result<Self, Refusal> {
        Self::check_size(size, 5..=*Self::SIZES.end())?;
        Self::new(size, DuelRules::classic_on(size).random_fleet(seed))
    }

    pub const fn size(&self) -> i32 {
        self.size
    }

    pub fn ships(&self) -> &[Ship] {
        &self.layout.ships
    }

    /// The place in [`Self::ships`] of the ship on this cell.
    pub fn ship_at(&self, cell: Cell) -> Option<usize> {
        self.layout.by_cell.get(&cell).copied()
    }

    pub(crate) fn check_cell_count(count: usize) -> Result<(), Refusal> {
        reasons::FLEET_CELLS
            .when(count > Self::MAX_CELLS)
            .map_err(|refusal| refusal.with("max", Self::MAX_CELLS))
    }

    fn check_size(size: i32, sizes: RangeInclusive<i32>) -> Result<(), Refusal> {
        reasons::SIZE_OUT_OF_RANGE.unless_in(size, sizes).map_err(|refusal| refusal.within("size"))
    }

    fn lay_out(size: i32, ships: Vec<ShipDraft>) -> Result<Layout, Refusal> {
        reasons::SHIP_COUNT.unless_in(ships.len(), 1..=Self::MAX_SHIPS)?;
        Self::check_cell_count(ships.iter().map(|ship| ship.cells.len()).sum())?;
        Layout::new(size, ships)
    }
}

impl fmt::Display for MarkingRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "marking {0}x{0}", self.size)
    }
}

fn ships_only<S: Serializer>(layout: &Arc<Layout>, serializer: S) -> Result<S::Ok, S::Error> {
    layout.ships.serialize(serializer)
}

#[derive(Deserialize)]
struct Unchecked {
    size: i32,
    ships: Vec<ShipDraft>,
}

impl TryFrom<Unchecked> for MarkingRules {
    type Error = Refusal;

    fn try_from(rules: Unchecked) -> Result<Self, Refusal> {
        Self::new(rules.size, rules.ships)
    }
}
