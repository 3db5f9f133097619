//! One player's half of a duel.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Fleet;
use crate::{Cell, PlayerId, Ship};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub cell: Cell,
    pub result: ShotResult,
}

/// `d4` for a miss, `d4x` for a hit and `d4#` for a sinking.
impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.cell, ["", "x", "#"][self.result as usize])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShotResult {
    Miss,
    Hit,
    Sunk,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PlayerGrid {
    /// Who placed the fleet.
    pub(super) owner: Option<PlayerId>,
    /// `None` until it is placed, and in a view that hides it.
    pub(super) fleet: Option<Fleet>,
    /// In the order of sinking. The order in the fleet is the owner's secret.
    pub(super) sunk: Vec<Ship>,
    pub(super) shots: Vec<Shot>,
}

impl PlayerGrid {
    pub const fn is_fleet_placed(&self) -> bool {
        self.owner.is_some()
    }

    /// The whole fleet where it can be seen. Otherwise only the sunk ships.
    pub fn ships(&self) -> &[Ship] {
        self.fleet.as_deref().unwrap_or(&self.sunk)
    }

    pub fn is_sunk(&self, ship: &Ship) -> bool {
        self.sunk.contains(ship)
    }

    /// The shots that landed here, oldest first.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn shot_at(&self, cell: Cell) -> Option<ShotResult> {
        self.shots.iter().find(|shot| shot.cell == cell).map(|shot| shot.result)
    }

    /// What a shot at a fresh cell does, and the ship that it sinks.
    pub(super) fn resolve(&self, cell: Cell) -> (ShotResult, Option<Ship>) {
        let is_hit = |&part: &Cell| part == cell || self.shot_at(part).is_some();
        match self.ships().iter().find(|ship| ship.cells.contains(&cell)) {
            None => (ShotResult::Miss, None),
            Some(ship) if ship.cells.iter().all(is_hit) => (ShotResult::Sunk, Some(ship.clone())),
            Some(_) => (ShotResult::Hit, None),
        }
    }
}
