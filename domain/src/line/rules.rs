//! The size of a line game, and how its pieces enter.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Area, Cell, Refusal, reasons};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placement {
    /// On any empty cell.
    Anywhere,
    /// On the first empty cell of a row, from the left or the right.
    Sides,
    /// On the lowest empty cell of a column.
    Drop,
}

impl Placement {
    pub const ALL: [Self; 3] = [Self::Anywhere, Self::Sides, Self::Drop];

    /// The stable name in links and in move text.
    pub const fn slug(self) -> &'static str {
        match self {
            Self::Anywhere => "anywhere",
            Self::Sides => "sides",
            Self::Drop => "drop",
        }
    }

    pub fn from_slug(slug: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|placement| placement.slug() == slug)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "Unchecked")]
pub struct LineRules {
    placement: Placement,
    rows: i32,
    columns: i32,
    in_a_row: i32,
}

impl LineRules {
    pub const SIZES: RangeInclusive<i32> = 3..=19;

    pub const TIC_TAC_TOE: Self = Self::preset(Placement::Anywhere, 3, 3, 3);
    pub const GOMOKU: Self = Self::preset(Placement::Anywhere, 15, 15, 5);
    pub const SIDE_STACKER: Self = Self::preset(Placement::Sides, 7, 7, 4);
    pub const CONNECT_FOUR: Self = Self::preset(Placement::Drop, 6, 7, 4);

    const fn preset(placement: Placement, rows: i32, columns: i32, in_a_row: i32) -> Self {
        Self { placement, rows, columns, in_a_row }
    }

    pub fn new(
        placement: Placement,
        rows: i32,
        columns: i32,
        in_a_row: i32,
    ) -> Result<Self, Refusal> {
        reasons::ROWS_OUT_OF_RANGE
            .unless_in(rows, Self::SIZES)
            .map_err(|refusal| refusal.within("rows"))?;
        reasons::COLUMNS_OUT_OF_RANGE
            .unless_in(columns, Self::SIZES)
            .map_err(|refusal| refusal.within("columns"))?;
        reasons::LINE_OUT_OF_RANGE
            .unless_in(in_a_row, 3..=rows.max(columns))
            .map_err(|refusal| refusal.within("inARow"))?;
        Ok(Self::preset(placement, rows, columns, in_a_row))
    }

    pub const fn placement(self) -> Placement {
        self.placement
    }

    pub const fn rows(self) -> i32 {
        self.rows
    }

    pub const fn columns(self) -> i32 {
        self.columns
    }

    pub const fn in_a_row(self) -> i32 {
        self.in_a_row
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Area::whole(self.rows, self.columns).cells()
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.is_within(self.rows, self.columns)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Unchecked {
    placement: Placement,
    rows: i32,
    columns: i32,
    in_a_row: i32,
}

impl TryFrom<Unchecked> for LineRules {
    type Error = Refusal;

    fn try_from(rules: Unchecked) -> Result<Self, Refusal> {
        Self::new(rules.placement, rules.rows, rules.columns, rules.in_a_row)
    }
}
