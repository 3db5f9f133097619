//! Cells, and the labels that people use for them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Refusal, reasons};

/// Row 0 is the top row and column 0 the left column. Each board checks its own bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// Reads a label such as `b3` or `AA10`.
    pub fn from_label(label: &str) -> Option<Self> {
        let label = label.trim();
        let (letters, digits) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=3).contains(&letters.len()) {
            return None;
        }
        let column = letters.bytes().fold(0, |column, letter| {
            column * 26 + i32::from(letter.to_ascii_lowercase() - b'a') + 1
        });
        Some(Self::new(crate::text::number(digits)? - 1, column - 1))
    }

    pub const fn is_within(self, rows: i32, columns: i32) -> bool {
        0 <= self.row && self.row < rows && 0 <= self.column && self.column < columns
    }

    /// Refuses a cell that is not on a board of this size.
    pub(crate) fn check_within(self, rows: i32, columns: i32) -> Result<(), Refusal> {
        if self.is_within(rows, columns) {
            return Ok(());
        }
        Err(reasons::OFF_BOARD.at(self).with("lastRow", rows - 1).with("lastColumn", columns - 1))
    }

    pub(crate) const fn step(self, (rows, columns): (i32, i32)) -> Self {
        Self::new(self.row + rows, self.column + columns)
    }
}

/// The label, such as `b3`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = if self.column < 0 { "?".into() } else { column_label(self.column) };
        write!(f, "{letters}{}", i64::from(self.row) + 1)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([row, column]: [i32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

/// `a` for column 0, on through `z`, `aa`, `ab`.
pub fn column_label(column: i32) -> String {
    let mut label = String::new();
    let mut rest = column;
    while rest >= 0 {
        label.insert(0, char::from(b'a' + (rest % 26) as u8));
        rest = rest / 26 - 1;
    }
    label
}

/// A rectangle of cells, corners included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub top_left: Cell,
    pub bottom_right: Cell,
}

impl Area {
    /// All of a board.
    pub const fn whole(rows: i32, columns: i32) -> Self {
        Self { top_left: Cell::new(0, 0), bottom_right: Cell::new(rows - 1, columns - 1) }
    }

    /// The rectangle with these opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            top_left: Cell::new(a.row.min(b.row), a.column.min(b.column)),
            bottom_right: Cell::new(a.row.max(b.row), a.column.max(b.column)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&cell.row)
            && (self.top_left.column..=self.bottom_right.column).contains(&cell.column)
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top_left.row..=self.bottom_right.row).flat_map(move |row| {
            (self.top_left.column..=self.bottom_right.column)
                .map(move |column| Cell { row, column })
        })
    }
}
