//! Which cells of a marking board are white or red.

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

use crate::{Area, Cell};

/// This many neighbours in a row share a word, so the largest board, full, takes about 3 MB.
const STRIP: i32 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// A miss.
    White,
    /// A hit.
    Red,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Marks {
    /// By their first cell, and never empty. Persistent, so that a copy for each version costs the
    /// same however many marks there are.
    strips: RedBlackTreeMapSync<Cell, Strip>,
    count: usize,
}

impl Marks {
    pub fn new() -> Self {
        Self { strips: RedBlackTreeMapSync::new_sync(), count: 0 }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    pub fn at(&self, cell: Cell) -> Option<Mark> {
        self.strips.get(&strip_of(cell))?.at(cell.column)
    }

    pub fn set(&mut self, cell: Cell, mark: Option<Mark>) {
        let first = strip_of(cell);
        let strip = self.strips.get(&first).copied().unwrap_or_default();
        self.count -= usize::from(strip.at(cell.column).is_some());
        self.count += usize::from(mark.is_some());
        match strip.with(cell.column, mark) {
            Strip(0) => _ = self.strips.remove_mut(&first),
            strip => self.strips.insert_mut(first, strip),
        }
    }

    /// Three numbers for each strip: its row, its first column and its bits.
    pub fn save(&self) -> Vec<u64> {
        let words =
            |(first, strip): (&Cell, &Strip)| [first.row as u64, first.column as u64, strip.0];
        self.strips.iter().flat_map(words).collect()
    }

    /// `None` unless [`Self::save`] could have given `words`, on a board of this size.
    pub fn restore(words: &[u64], size: i32) -> Option<Self> {
        const WHITE: u64 = 0x5555_5555_5555_5555;
        let (mut marks, (strips, [])) = (Self::new(), words.as_chunks()) else { return None };
        for &[row, column, bits] in strips {
            let first = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
            let last_column = first.column.checked_add(bits.checked_ilog2()? as i32 / 2)?;
            let has_two_colours = bits & WHITE & (bits >> 1) != 0;
            if first != strip_of(first) || first.row.max(last_column) >= size || has_two_colours {
                return None;
            }
            marks.strips.insert_mut(first, Strip(bits));
            marks.count += bits.count_ones() as usize;
        }
        (marks.strips.size() == strips.len()).then_some(marks)
    }

    /// In row order.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (Cell, Mark)> {
        let Area { top_left, bottom_right } = Area::between(area.top_left, area.bottom_right);
        let (left, right) = (top_left.column, bottom_right.column);
        (top_left.row..=bottom_right.row)
            .map(move |row| strip_of(Cell::new(row, left))..=Cell::new(row, right))
            .flat_map(|row| self.strips.range(row))
            .flat_map(move |(first, strip)| {
                (left.max(first.column)..=right.min(first.column + STRIP - 1))
                    .filter_map(|column| Some((Cell::new(first.row, column), strip.at(column)?)))
            })
    }
}

const fn strip_of(cell: Cell) -> Cell {
    Cell::new(cell.row, cell.column - cell.column.rem_euclid(STRIP))
}

/// Two bits for each cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Strip(u64);

impl Strip {
    const fn at(self, column: i32) -> Option<Mark> {
        match (self.0 >> Self::shift(column)) & 0b11 {
            0 => None,
            1 => Some(Mark::White),
            _ => Some(Mark::Red),
        }
    }

    const fn with(self, column: i32, mark: Option<Mark>) -> Self {
        let bits = match mark {
            None => 0,
            Some(Mark::White) => 1,
            Some(Mark::Red) => 2,
        };
        let shift = Self::shift(column);
        Self((self.0 & !(0b11 << shift)) | (bits << shift))
    }

    const fn shift(column: i32) -> i32 {
        2 * column.rem_euclid(STRIP)
    }
}
