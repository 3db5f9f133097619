//! What a line game is played with, which follows from its rules.

use domain::{
    Cell, Seat,
    line::{LineRules, Placement},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Noughts and crosses on tiles.
    Marks,
    /// Discs in an upright frame.
    Discs,
    /// Stones on the crossings of lines.
    Stones,
}

impl Look {
    pub fn of(rules: LineRules) -> Self {
        match rules.placement() {
            Placement::Drop => Self::Discs,
            Placement::Anywhere if rules.has_stones() => Self::Stones,
            Placement::Anywhere | Placement::Sides => Self::Marks,
        }
    }

    /// Named after the preset, whose prerendered page has the same class.
    pub fn theme(self) -> Option<&'static str> {
        match self {
            Self::Marks => None,
            Self::Discs => Some("theme-connect-four"),
            Self::Stones => Some("theme-gomoku"),
        }
    }

    /// The classes of a piece, and its drawing in `pages/parts/icons.svg`.
    pub fn piece(self, seat: Seat) -> (&'static str, &'static str) {
        match (self, seat) {
            (Self::Marks, Seat::First) => ("piece piece-x", "#piece-x"),
            (Self::Marks, Seat::Second) => ("piece piece-o", "#piece-o"),
            (Self::Discs, Seat::First) => ("piece disc disc-red", "#disc-ringed"),
            (Self::Discs, Seat::Second) => ("piece disc disc-yellow", "#disc"),
            (Self::Stones, Seat::First) => ("piece disc disc-black", "#disc"),
            (Self::Stones, Seat::Second) => ("piece disc disc-white", "#disc"),
        }
    }
}

/// The centre of a board with stones, and a point near each corner.
pub fn is_star_point(rules: LineRules, cell: Cell) -> bool {
    let axes = [(cell.row, rules.rows()), (cell.column, rules.columns())];
    let is_central = |&(at, size): &(i32, i32)| 2 * at + 1 == size;
    let is_outer = |&(at, size): &(i32, i32)| size >= 13 && at.min(size - 1 - at) == 3;
    rules.has_stones() && (axes.iter().all(is_central) || axes.iter().all(is_outer))
}

#[cfg(test)]
mod tests {
    use domain::Preset;

    use super::*;

    #[test]
    fn gomoku_has_its_five_star_points() {
        let rules = Preset::Gomoku.line_rules().unwrap();
        let cells = (0..225).map(|at| Cell::new(at / 15, at % 15));
        let stars = cells.filter(|&cell| is_star_point(rules, cell)).map(|cell| cell.to_string());

        assert_eq!(stars.collect::<Vec<_>>(), ["d4", "l4", "h8", "d12", "l12"]);
    }
}
