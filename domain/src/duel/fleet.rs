//! Checking a fleet, and making one at random.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;

use super::DuelRules;
use crate::ship::{Layout, nfc};
use crate::{Area, Cell, Refusal, Ship, ShipDraft, reasons, text};

pub type Fleet = Arc<[Ship]>;

const CLASSIC_NAMES: [(i32, &str); 5] =
    [(5, "Carrier"), (4, "Battleship"), (3, "Cruiser"), (3, "Submarine"), (2, "Destroyer")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Across,
    Down,
}

/// The cells of a straight ship whose top or left end is `start`.
pub fn ship_cells(start: Cell, heading: Heading, length: i32) -> Vec<Cell> {
    let step = |n| if heading == Heading::Across { (0, n) } else { (n, 0) };
    (0..length).map(|n| start.step(step(n))).collect()
}

impl DuelRules {
    /// Checks a fleet, whose ships may come in any order. Unnamed ships are named by their length.
    pub fn fleet(&self, drafts: &[ShipDraft]) -> Result<Fleet, Refusal> {
        reasons::SHIP_COUNT.unless_in(drafts.len(), 0..=Self::MAX_SHIPS)?;
        let drafts = drafts.iter().map(|ShipDraft { name, cells }| ShipDraft {
            name: Some(name.as_deref().map_or_else(|| self.name_by_length(cells.len()), nfc)),
            cells: cells.clone(),
        });
        let ships = Layout::new(self.size(), drafts.collect())?.ships;
        for ship in &ships {
            let start = ship.cells[0];
            let is_across = ship.cells.get(1).is_some_and(|next| next.row == start.row);
            let heading = if is_across { Heading::Across } else { Heading::Down };
            let straight = ship_cells(start, heading, ship.cells.len() as i32);
            if let Some(&stray) = ship.cells.iter().find(|cell| !straight.contains(cell)) {
                return Err(reasons::SHIP_NOT_STRAIGHT.at(stray).with("ship", &ship.name));
            }
        }
        let descending = |mut lengths: Vec<i32>| {
            lengths.sort_unstable_by_key(|&length| Reverse(length));
            text::list(lengths)
        };
        let given = descending(ships.iter().map(|ship| ship.cells.len() as i32).collect());
        let expected = descending(self.ship_lengths().to_vec());
        if given != expected {
            return Err(reasons::FLEET_LENGTHS.with("expected", expected).with("given", given));
        }
        Ok(ships.into())
    }

    /// A legal fleet, in the order of [`Self::ship_lengths`]. The same seed gives the same fleet.
    pub fn random_fleet(&self, seed: u64) -> Vec<ShipDraft> {
        let mut rng = Rng::with_seed(seed);
        // Random placement often fails on a crowded board. Packing always works for valid rules.
        (0..20)
            .find_map(|_| self.placed_at_random(&mut rng))
            .or_else(|| self.packed())
            .unwrap_or_default()
    }

    /// Gives each ship a name of its own. They come in the order of [`Self::ship_lengths`].
    pub fn with_names(&self, ships: Vec<ShipDraft>) -> Vec<ShipDraft> {
        let named = |(index, ship)| ShipDraft { name: Some(self.ship_name(index)), ..ship };
        ships.into_iter().enumerate().map(named).collect()
    }

    /// The next classic name of this ship's length, or its number when those have run out.
    fn ship_name(&self, index: usize) -> String {
        let lengths = self.ship_lengths();
        let is_alike = |length| lengths.get(index) == Some(&length);
        let earlier = lengths.iter().take(index).filter(|&&length| is_alike(length)).count();
        let classic = CLASSIC_NAMES.iter().filter(|&&(length, _)| is_alike(length)).nth(earlier);
        classic.map_or_else(|| format!("Ship {}", index + 1), |&(_, name)| name.into())
    }

    /// Unnamed ships that share a length are all called `Ship`. Numbering them would reveal a sunk
    /// ship's place in the list, which hints at the others if the list runs from top to bottom.
    fn name_by_length(&self, length: usize) -> String {
        let lengths = self.ship_lengths();
        let mut alike = (0..lengths.len()).filter(|&index| lengths[index] as usize == length);
        match (alike.next(), alike.next()) {
            (Some(only), None) => self.ship_name(only),
            _ => "Ship".into(),
        }
    }

    fn placed_at_random(&self, rng: &mut Rng) -> Option<Vec<ShipDraft>> {
        let size = self.size();
        self.arrange(|length, is_free| {
            // Listing every position of a huge board is slow, and there a guess nearly always fits.
            let mut guess = || {
                let heading = if rng.bool() { Heading::Across } else { Heading::Down };
                ship_cells(Cell::new(rng.i32(0..size), rng.i32(0..size)), heading, length)
            };
            (0..200).map(|_| guess()).find(|cells| is_free(cells))
        })
    }

    /// The fleet with each ship in the first row that has room for it.
    pub(super) fn packed(&self) -> Option<Vec<ShipDraft>> {
        self.arrange(|length, is_free| {
            let starts = Area::whole(self.size(), self.size()).cells();
            starts
                .map(|start| ship_cells(start, Heading::Across, length))
                .find(|cells| is_free(cells))
        })
    }

    /// Places the ships, longest first, where `position` finds room for each.
    fn arrange(
        &self,
        mut position: impl FnMut(i32, &dyn Fn(&[Cell]) -> bool) -> Option<Vec<Cell>>,
    ) -> Option<Vec<ShipDraft>> {
        let (size, lengths) = (self.size(), self.ship_lengths());
        let mut order: Vec<_> = (0..lengths.len()).collect();
        order.sort_unstable_by_key(|&index| (Reverse(lengths[index]), index));
        let mut ships = vec![ShipDraft { name: None, cells: Vec::new() }; lengths.len()];
        for index in order {
            let is_free = |cell: &Cell| {
                cell.is_within(size, size) && ships.iter().all(|ship| !ship.cells.contains(cell))
            };
            ships[index].cells = position(lengths[index], &|cells| cells.iter().all(is_free))?;
        }
        Some(self.with_names(ships))
    }
}
