//! The size of a line game, how its pieces enter, and how its moves are written.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::{Area, Cell, Move, Refusal, reasons, text};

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

    /// Whether it is Gomoku or its kin, which are played with stones on the crossings of a grid.
    pub const fn has_stones(self) -> bool {
        matches!(self.placement, Placement::Anywhere) && self.in_a_row >= 5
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

    /// Reads `b3`, `2R` or `(2, r)`, or `4`, as the placement requires.
    pub fn read_move(self, typed: &str) -> Result<Move, Refusal> {
        let bare = typed.trim().trim_start_matches('(').trim_end_matches(')').trim();
        let (play, example) = match self.placement() {
            Placement::Anywhere => (Cell::from_label(bare).map(Move::Place), "b3"),
            Placement::Sides => (read_stack(bare), "2R"),
            Placement::Drop => (text::number(bare).map(|label| Move::Drop(label - 1)), "3"),
        };
        play.ok_or_else(|| {
            reasons::MOVE_UNREADABLE
                .with("text", text::excerpt(typed.trim()))
                .with("example", example)
        })
    }

    /// The move that played `piece`, in the form that [`Self::read_move`] reads.
    pub fn write_move(self, piece: Piece) -> String {
        match (self.placement(), piece.side) {
            (Placement::Anywhere, _) => piece.cell.to_string(),
            (Placement::Sides, Some(Side::Right)) => format!("{}R", piece.cell.row),
            (Placement::Sides, _) => format!("{}L", piece.cell.row),
            (Placement::Drop, _) => (piece.cell.column + 1).to_string(),
        }
    }
}

fn read_stack(typed: &str) -> Option<Move> {
    let (row, side) = typed.split_at(typed.find(|c: char| c.is_ascii_alphabetic())?);
    let side = match side.to_ascii_lowercase().as_str() {
        "l" | "left" => Side::Left,
        "r" | "right" => Side::Right,
        _ => return None,
    };
    let row = text::number(row.trim_end_matches([' ', ',', '،']))?;
    Some(Move::Stack { row, side })
}

/// Such as `drop 6x7 4`.
impl fmt::Display for LineRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}x{} {}", self.placement.slug(), self.rows, self.columns, self.in_a_row)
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
