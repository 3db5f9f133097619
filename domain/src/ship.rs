//! Ships, for both the duel and the marking board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Cell, Refusal, reasons, text};

/// A ship as someone entered it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipDraft {
    pub name: Option<String>,
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    pub name: String,
    /// In row order.
    pub cells: Vec<Cell>,
}

impl Ship {
    pub const MAX_NAME: usize = 60;
}

impl From<Ship> for ShipDraft {
    fn from(ship: Ship) -> Self {
        Self { name: Some(ship.name), cells: ship.cells }
    }
}

/// Text in Unicode's form NFC, as a keyboard types it, so that names which look equal are equal.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn nfc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// The browser has Unicode's tables, so the app need not download them.
#[cfg(target_family = "wasm")]
pub(crate) fn nfc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

/// Ships that are on the board, not empty, and clear of each other.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub ships: Vec<Ship>,
    /// The place in `ships` of the ship on each cell.
    pub by_cell: BTreeMap<Cell, usize>,
}

impl Layout {
    /// A ship without a name is called `Ship 3` if it is third in the list.
    pub fn new(size: i32, drafts: Vec<ShipDraft>) -> Result<Self, Refusal> {
        let mut layout = Self { ships: Vec::with_capacity(drafts.len()), by_cell: BTreeMap::new() };
        drafts.into_iter().try_for_each(|draft| layout.add(size, draft))?;
        Ok(layout)
    }

    fn add(&mut self, size: i32, ShipDraft { name, mut cells }: ShipDraft) -> Result<(), Refusal> {
        let index = self.ships.len();
        let name = name.unwrap_or_else(|| format!("Ship {}", index + 1));
        text::check_line(&name, Ship::MAX_NAME).map_err(|_| {
            reasons::SHIP_NAME.with("number", index + 1).with("max", Ship::MAX_NAME)
        })?;
        if cells.is_empty() {
            return Err(reasons::SHIP_EMPTY.with("ship", name));
        }
        for &cell in &cells {
            let refusal = match self.by_cell.insert(cell, index) {
                None if cell.is_within(size, size) => continue,
                None => reasons::SHIP_OFF_BOARD.at(cell).with("size", size),
                Some(other) if other == index => reasons::SHIP_REPEATS_CELL.at(cell),
                Some(other) => {
                    reasons::SHIPS_OVERLAP.at(cell).with("other", &self.ships[other].name)
                }
            };
            return Err(refusal.with("ship", name));
        }
        cells.sort_unstable();
        self.ships.push(Ship { name, cells });
        Ok(())
    }
}
