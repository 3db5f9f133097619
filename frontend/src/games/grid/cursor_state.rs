//! Where the keyboard and the pointer are on a board.

use std::rc::Rc;

use domain::Cell;
use yew::Reducible;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    /// The board's one tab stop.
    stop: Cell,
    /// The cell for which the next piece is previewed.
    pub aim: Option<Cell>,
}

pub enum Action {
    Focus { cell: Cell, by_keyboard: bool },
    Hover(Cell),
    Leave,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { stop: Cell::new(0, 0), aim: None }
    }
}

impl Cursor {
    /// The tab stop, which stays on the board when a smaller one replaces it. `last` is the
    /// bottom right cell.
    pub fn stop(self, last: Cell) -> Cell {
        nearest(self.stop, last)
    }
}

impl Reducible for Cursor {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::new(match action {
            Action::Focus { cell, by_keyboard: true } => Self { stop: cell, aim: Some(cell) },
            Action::Focus { cell, by_keyboard: false } => Self { stop: cell, ..*self },
            Action::Hover(cell) => Self { aim: Some(cell), ..*self },
            Action::Leave => Self { aim: None, ..*self },
        })
    }
}

/// A key as the grid sees it.
pub struct Key<'a> {
    pub name: &'a str,
    pub control: bool,
    /// Whether the board is drawn right to left.
    pub mirrored: bool,
    /// Whether its first row is at the bottom.
    pub is_bottom_up: bool,
}

impl Key<'_> {
    /// Where this key takes the focus. `None` for a key that is not for moving.
    pub fn target(&self, from: Cell, last: Cell) -> Option<Cell> {
        let Cell { row, column } = from;
        let rightwards = if self.mirrored { -1 } else { 1 };
        let (downwards, top, bottom) =
            if self.is_bottom_up { (-1, last.row, 0) } else { (1, 0, last.row) };
        let (row, column) = match self.name {
            "ArrowUp" => (row - downwards, column),
            "ArrowDown" => (row + downwards, column),
            "ArrowLeft" => (row, column - rightwards),
            "ArrowRight" => (row, column + rightwards),
            "PageUp" => (top, column),
            "PageDown" => (bottom, column),
            "Home" => (if self.control { 0 } else { row }, 0),
            "End" => (if self.control { last.row } else { row }, last.column),
            _ => return None,
        };
        Some(nearest(Cell::new(row, column), last))
    }
}

fn nearest(cell: Cell, last: Cell) -> Cell {
    Cell::new(cell.row.min(last.row).max(0), cell.column.min(last.column).max(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAST: Cell = Cell::new(5, 6);

    fn press(name: &str, control: bool, mirrored: bool, from: [i32; 2]) -> Option<[i32; 2]> {
        Key { name, control, mirrored, is_bottom_up: false }
            .target(from.into(), LAST)
            .map(Cell::into)
    }

    #[test]
    fn keys_move_within_the_board() {
        for (name, control, from, to) in [
            ("ArrowUp", false, [2, 3], [1, 3]),
            ("ArrowUp", false, [0, 3], [0, 3]),
            ("ArrowDown", false, [2, 3], [3, 3]),
            ("ArrowLeft", false, [2, 3], [2, 2]),
            ("ArrowRight", false, [2, 6], [2, 6]),
            ("PageUp", false, [2, 3], [0, 3]),
            ("PageDown", false, [2, 3], [5, 3]),
            ("Home", false, [2, 3], [2, 0]),
            ("End", false, [2, 3], [2, 6]),
            ("Home", true, [2, 3], [0, 0]),
            ("End", true, [2, 3], [5, 6]),
        ] {
            assert_eq!(press(name, control, false, from), Some(to), "{name} from {from:?}");
        }
        assert_eq!(press("Tab", false, false, [2, 3]), None);
    }

    #[test]
    fn on_a_mirrored_board_arrows_follow_the_screen() {
        assert_eq!(press("ArrowLeft", false, true, [2, 3]), Some([2, 4]));
    }

    #[test]
    fn a_tap_moves_the_tab_stop_but_leaves_no_preview() {
        let cell = Cell::new(5, 6);
        let tapped = Rc::new(Cursor::default()).reduce(Action::Focus { cell, by_keyboard: false });

        assert_eq!((tapped.stop(LAST), tapped.aim), (cell, None));
        assert_eq!(tapped.stop(Cell::new(2, 2)), Cell::new(2, 2));
    }

    #[test]
    fn the_preview_follows_the_keyboard_or_the_mouse_until_it_leaves() {
        let (focused, hovered) = (Cell::new(1, 1), Cell::new(2, 2));
        let cursor =
            Rc::new(Cursor::default()).reduce(Action::Focus { cell: focused, by_keyboard: true });
        assert_eq!(cursor.aim, Some(focused));

        let cursor = cursor.reduce(Action::Hover(hovered));
        assert_eq!((cursor.stop(LAST), cursor.aim), (focused, Some(hovered)));
        assert_eq!(cursor.reduce(Action::Leave).aim, None);
    }
}
