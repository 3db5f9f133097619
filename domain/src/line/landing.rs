//! Where a piece comes to rest under each placement.

use super::{LineBoard, Placement, Side};
use crate::{Cell, Move, Refusal, reasons, text};

impl LineBoard {
    /// Where a move's piece stops, and the side that it came from if pieces stack.
    pub(super) fn resting_place(&self, play: &Move) -> Result<(Cell, Option<Side>), Refusal> {
        let wrong_kind = |moves| Err(reasons::WRONG_KIND_OF_MOVE.with("moves", moves));
        match (play, self.rules().placement()) {
            (&Move::Place(cell), _) => Ok((cell, self.place(cell)?)),
            (&Move::Stack { row, side }, Placement::Sides) => {
                Ok((self.stack(row, side)?, Some(side)))
            }
            (&Move::Drop(column), Placement::Drop) => Ok((self.drop_into(column)?, None)),
            (_, Placement::Anywhere) => wrong_kind("place"),
            (_, Placement::Sides) => wrong_kind("stack, place"),
            (_, Placement::Drop) => wrong_kind("drop, place"),
        }
    }

    pub fn is_playable(&self, cell: Cell) -> bool {
        self.turn().is_some() && self.is_empty(cell) && self.is_supported(cell)
    }

    /// The move that someone means by pointing at a cell: a drop into its column, or a piece from
    /// the nearer side of its row. A playable cell always means itself.
    pub fn move_towards(&self, cell: Cell) -> Move {
        match self.rules().placement() {
            Placement::Drop => Move::Drop(cell.column),
            Placement::Sides if !self.is_playable(cell) => {
                let is_left = 2 * cell.column < self.rules().columns();
                Move::Stack { row: cell.row, side: if is_left { Side::Left } else { Side::Right } }
            }
            Placement::Sides | Placement::Anywhere => Move::Place(cell),
        }
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.rules().contains(cell) && self.at(cell).is_none()
    }

    /// Whether a piece on this cell has an edge or another piece to rest against.
    pub(super) fn is_supported(&self, cell: Cell) -> bool {
        match self.rules().placement() {
            Placement::Anywhere => true,
            Placement::Sides => self.side_of(cell).is_some(),
            Placement::Drop => !self.is_empty(cell.step((1, 0))),
        }
    }

    /// The side from which the row is filled all the way up to this cell.
    fn side_of(&self, cell: Cell) -> Option<Side> {
        let is_filled = |column| self.at(Cell::new(cell.row, column)).is_some();
        if (0..cell.column).all(is_filled) {
            Some(Side::Left)
        } else {
            (cell.column + 1..self.rules().columns()).all(is_filled).then_some(Side::Right)
        }
    }

    fn place(&self, cell: Cell) -> Result<Option<Side>, Refusal> {
        let rules = self.rules();
        cell.check_within(rules.rows(), rules.columns())?;
        if !self.is_empty(cell) {
            Err(reasons::CELL_TAKEN.at(cell))
        } else if !self.is_supported(cell) {
            Err(reasons::CELL_UNSUPPORTED.at(cell))
        } else {
            Ok((rules.placement() == Placement::Sides).then(|| self.side_of(cell)).flatten())
        }
    }

    fn stack(&self, row: i32, side: Side) -> Result<Cell, Refusal> {
        let rules = self.rules();
        reasons::NO_SUCH_ROW.unless_in(row, 0..=rules.rows() - 1)?;
        let empty_cells = |row| {
            (0..rules.columns())
                .map(move |column| Cell::new(row, column))
                .filter(|&cell| self.is_empty(cell))
        };
        let landing = match side {
            Side::Left => empty_cells(row).next(),
            Side::Right => empty_cells(row).next_back(),
        };
        landing.ok_or_else(|| {
            let open = (0..rules.rows()).filter(|&row| empty_cells(row).next().is_some());
            reasons::ROW_FULL.with("row", row).with("open", text::list(open))
        })
    }

    fn drop_into(&self, column: i32) -> Result<Cell, Refusal> {
        let rules = self.rules();
        if !(0..rules.columns()).contains(&column) {
            let refusal = reasons::NO_SUCH_COLUMN.with("column", column);
            return Err(refusal
                .with("max", rules.columns() - 1)
                .with("lastLabel", rules.columns()));
        }
        let mut upwards = (0..rules.rows()).rev().map(|row| Cell::new(row, column));
        upwards.find(|&cell| self.is_empty(cell)).ok_or_else(|| {
            let open = (1..=rules.columns()).filter(|label| self.is_empty(Cell::new(0, label - 1)));
            let refusal = reasons::COLUMN_FULL.with("column", column).with("label", column + 1);
            refusal.with("open", text::list(open))
        })
    }
}
