//! Which cells of a board are drawn, and where the keyboard is among them.

use domain::{Area, Cell, duel::DuelRules};

/// Cells drawn beyond each edge of the view, so that scrolling does not show a gap.
const MARGIN: i32 = 2;

/// Whether a board is small enough to be drawn whole, which lets a screen reader browse all of it.
pub fn is_small(size: i32) -> bool {
    size <= *DuelRules::SIZES.end()
}

/// The part of the board in view, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub top_left: (i32, i32),
    /// How many whole cells fit along a side.
    pub span: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    view: View,
    cursor: Option<Cell>,
}

pub enum Action {
    Scrolled(View),
    Point(Cell),
}

impl Viewport {
    /// As many cells wherever the view is, and however large the board.
    pub fn drawn(self, size: i32) -> Area {
        let span = if is_small(size) { size } else { size.min(self.view.span + 2 + 2 * MARGIN) };
        let first = |in_view: i32| (in_view - MARGIN).clamp(0, size - span);
        let (row, column) = (first(self.view.top_left.0), first(self.view.top_left.1));
        Area::between(Cell::new(row, column), Cell::new(row + span - 1, column + span - 1))
    }

    /// Always a drawn cell: scrolling takes the cursor along.
    pub fn cursor(self, size: i32) -> Cell {
        nearest(self.cursor.unwrap_or(Cell::new(0, 0)), self.drawn(size))
    }

    pub fn shows(self, cell: Cell) -> bool {
        let View { top_left: (top, left), span } = self.view;
        [cell.row - top, cell.column - left].iter().all(|offset| (0..=span).contains(offset))
    }

    /// Where a key takes the cursor. `None` for a key that is not for moving.
    pub fn after_key(self, key: &str, control: bool, size: i32) -> Option<Cell> {
        let Cell { row, column } = self.cursor(size);
        let page = self.view.span.max(1);
        let to = match (key, control) {
            ("ArrowUp", _) => (row - 1, column),
            ("ArrowDown", _) => (row + 1, column),
            ("ArrowLeft", _) => (row, column - if control { page } else { 1 }),
            ("ArrowRight", _) => (row, column + if control { page } else { 1 }),
            ("PageUp", _) => (row - page, column),
            ("PageDown", _) => (row + page, column),
            ("Home", false) => (row, 0),
            ("End", false) => (row, size),
            ("Home", true) => (0, 0),
            ("End", true) => (size, size),
            _ => return None,
        };
        Some(nearest(Cell::new(to.0, to.1), Area::whole(size, size)))
    }

    pub fn reduce(self, action: Action) -> Self {
        match action {
            Action::Scrolled(view) => Self { view, ..self },
            Action::Point(cell) => Self { cursor: Some(cell), ..self },
        }
    }
}

pub fn nearest(cell: Cell, Area { top_left, bottom_right }: Area) -> Cell {
    Cell::new(
        cell.row.clamp(top_left.row, bottom_right.row),
        cell.column.clamp(top_left.column, bottom_right.column),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looking_at(top_left: (i32, i32), cursor: [i32; 2]) -> Viewport {
        let viewport = Viewport::default().reduce(Action::Point(cursor.into()));
        viewport.reduce(Action::Scrolled(View { top_left, span: 10 }))
    }

    #[test]
    fn a_small_board_is_drawn_whole() {
        assert_eq!(looking_at((9, 9), [0, 0]).drawn(26), Area::whole(26, 26));
    }

    #[test]
    fn a_large_board_draws_the_same_number_of_cells_around_any_view() {
        for (size, corner) in [(27, 0), (100, 45), (1000, 0), (1000, 500), (1000, 990)] {
            let drawn = looking_at((corner, corner), [0, 0]).drawn(size);

            assert_eq!(drawn.cells().count(), 16 * 16);
            assert!(drawn.contains(Cell::new(corner, corner)));
            assert!(drawn.contains(Cell::new(corner + 9, corner + 9)));
            assert!(drawn.cells().all(|cell| cell.is_within(size, size)));
        }
    }

    #[test]
    fn scrolling_takes_the_cursor_along() {
        assert_eq!(looking_at((500, 0), [3, 4]).cursor(1000), Cell::new(498, 4));
    }

    #[test]
    fn keys_move_by_a_cell_a_page_or_to_an_end() {
        let viewport = looking_at((500, 0), [503, 0]);
        for (key, control, to) in [
            ("ArrowUp", false, [502, 0]),
            ("ArrowDown", false, [504, 0]),
            ("ArrowLeft", false, [503, 0]),
            ("ArrowRight", false, [503, 1]),
            ("ArrowRight", true, [503, 10]),
            ("PageUp", false, [493, 0]),
            ("PageDown", false, [513, 0]),
            ("Home", false, [503, 0]),
            ("End", false, [503, 999]),
            ("Home", true, [0, 0]),
            ("End", true, [999, 999]),
        ] {
            assert_eq!(viewport.after_key(key, control, 1000), Some(to.into()), "{key}");
        }
        assert_eq!(viewport.after_key("Tab", false, 1000), None);
    }
}
