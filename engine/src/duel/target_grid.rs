//! What a player knows of the opponent's grid.

use domain::Cell;
use domain::duel::{DuelRules, PlayerGrid, ShotResult};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Unknown,
    /// Part of a ship that is still afloat.
    Hit,
    /// A miss, or part of a sunk ship.
    Clear,
}

pub struct TargetGrid {
    pub size: usize,
    /// Row by row.
    pub marks: Vec<Mark>,
    /// The lengths of the ships still afloat.
    pub afloat: Vec<usize>,
}

/// A place where a ship could lie.
#[derive(Clone, Copy)]
pub struct Placement {
    start: usize,
    step: usize,
    length: usize,
}

impl Placement {
    pub fn squares(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |nth| self.start + nth * self.step)
    }
}

impl TargetGrid {
    pub fn new(rules: &DuelRules, target: &PlayerGrid) -> Self {
        let size = rules.size() as usize;
        let square = |cell: Cell| cell.row as usize * size + cell.column as usize;
        let mut marks = vec![Mark::Unknown; size * size];
        for shot in target.shots() {
            let is_miss = shot.result == ShotResult::Miss;
            marks[square(shot.cell)] = if is_miss { Mark::Clear } else { Mark::Hit };
        }
        let mut afloat: Vec<_> = rules.ship_lengths().iter().map(|&it| it as usize).collect();
        for ship in target.ships().iter().filter(|ship| target.is_sunk(ship)) {
            ship.cells.iter().for_each(|&cell| marks[square(cell)] = Mark::Clear);
            if let Some(place) = afloat.iter().position(|&length| length == ship.cells.len()) {
                afloat.remove(place);
            }
        }
        Self { size, marks, afloat }
    }

    pub fn cell(&self, square: usize) -> Cell {
        Cell::new((square / self.size) as i32, (square % self.size) as i32)
    }

    /// Every place where a ship of this length could still be afloat, with the hits in it.
    pub fn placements(&self, length: usize, mut visit: impl FnMut(Placement, usize)) {
        for (step, across) in [(1, self.size), (self.size, 1)] {
            for lane in 0..self.size {
                let mark = |nth: usize| self.marks[lane * across + nth * step];
                let (mut run, mut hits) = (0, 0);
                for nth in 0..self.size {
                    if mark(nth) == Mark::Clear {
                        (run, hits) = (0, 0);
                        continue;
                    }
                    run += 1;
                    hits += usize::from(mark(nth) == Mark::Hit);
                    if run > length {
                        hits -= usize::from(mark(nth - length) == Mark::Hit);
                    }
                    if run >= length && hits < length {
                        let start = lane * across + (nth + 1 - length) * step;
                        visit(Placement { start, step, length }, hits);
                    }
                }
            }
        }
    }
}
