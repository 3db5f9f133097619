//! What one cell shows.

use domain::Cell;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square {
    pub hull: Option<Hull>,
    pub peg: Option<Peg>,
    /// Whether the latest shot or mark fell here.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peg {
    Miss,
    Hit,
    /// A shot that waits for its confirmation or its result.
    Aimed,
}

/// The part of a ship that lies on one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    pub name: String,
    pub state: HullState,
    /// Whether the ship goes on above, to the right, below and to the left.
    pub joins: [bool; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HullState {
    Afloat,
    Selected,
    /// Picked up with the keyboard.
    Lifted,
    Overlapping,
    Sunk,
}

impl Hull {
    /// `cells` are the whole ship's, in row order.
    pub fn new(name: String, cells: &[Cell], at: Cell, state: HullState) -> Self {
        let joins = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(down, right)| {
            cells.binary_search(&Cell::new(at.row + down, at.column + right)).is_ok()
        });
        Self { name, state, joins }
    }
}
