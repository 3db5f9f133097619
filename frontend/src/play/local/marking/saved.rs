//! The stored form of the marking boards.
//!
//! The size and the ships are one entry, written once. Each row with a mark is an entry of its own,
//! so a click writes at most 1,000 characters however many marks there are.

use domain::{
    Area, Cell,
    marking::{Mark, MarkingBoard, MarkingRules},
};

use crate::play::local::state::{Store, number_in, numbered};

/// The JSON of [`MarkingRules`].
pub const RULES: &str = "v1.marking-board";
/// Followed by the row's number from 0. One of `.`, `w` and `r` a cell, up to the last mark.
const ROW: &str = "v1.marking-row";
/// The marks that the last reset cleared, a row on each line.
const CLEARED: &str = "v1.marking-cleared";
/// The slot of the board that was last marked.
pub const LATEST: &str = "v1.marking-latest";

/// Tells the entries of one board from those of another. It is 0 for the first board, and for any
/// other the Unix time at which it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u32);

impl Slot {
    /// The slots that hold a board, oldest first.
    pub fn all(store: &dyn Store) -> Vec<Self> {
        let mut slots: Vec<_> =
            store.names().iter().filter_map(|it| number_in(it, RULES).map(Self)).collect();
        slots.sort_unstable();
        slots
    }

    pub fn address(self) -> String {
        format!("/marking?saved={}", self.0)
    }

    pub fn rules(self) -> String {
        numbered(RULES, self.0)
    }

    pub fn cleared(self) -> String {
        numbered(CLEARED, self.0)
    }

    pub fn row(self, row: i32) -> String {
        format!("{}.{row}", numbered(ROW, self.0))
    }

    /// The row of this board that is in the entry of this name.
    pub fn row_of(self, name: &str) -> Option<i32> {
        name.strip_prefix(&numbered(ROW, self.0))?.strip_prefix('.')?.parse().ok()
    }

    pub fn owns(self, name: &str) -> bool {
        name == self.rules() || name == self.cleared() || self.row_of(name).is_some()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    Rules,
    /// The ships are sound, so they can be kept.
    Marks,
}

/// `None` when no board is stored there.
pub fn read(slot: Slot, store: &dyn Store) -> Result<Option<MarkingBoard>, Damage> {
    let Some(json) = store.read(&slot.rules()) else { return Ok(None) };
    let rules: MarkingRules = serde_json::from_str(&json).map_err(|_| Damage::Rules)?;
    let mut board = MarkingBoard::new(rules.clone());
    for row in 0..rules.size() {
        if let Some(text) = store.read(&slot.row(row)) {
            read_row(&mut board, row, &text).ok_or(Damage::Marks)?;
        }
    }
    Ok(Some(board))
}

/// Replaces the marks of one row. `None` when the text is not a row of this board.
pub fn read_row(board: &mut MarkingBoard, row: i32, text: &str) -> Option<()> {
    for (cell, _) in marks_of(&board.clone(), row) {
        board.set(cell, None).ok()?;
    }
    for (symbol, column) in text.bytes().zip(0..) {
        let mark = match symbol {
            b'.' => continue,
            b'w' => Mark::White,
            b'r' => Mark::Red,
            _ => return None,
        };
        board.set(Cell::new(row, column), Some(mark)).ok()?;
    }
    Some(())
}

pub fn write_row(board: &MarkingBoard, row: i32) -> String {
    let mut text = String::new();
    for (cell, mark) in marks_of(board, row) {
        text.extend(std::iter::repeat_n('.', cell.column as usize - text.len()));
        text.push(if mark == Mark::Red { 'r' } else { 'w' });
    }
    text
}

fn marks_of(board: &MarkingBoard, row: i32) -> impl Iterator<Item = (Cell, Mark)> {
    board.marks_in(Area::between(Cell::new(row, 0), Cell::new(row, board.rules().size() - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DINGHY: &str = r#"{"size":4,"ships":[{"name":"Dinghy","cells":[[1,1],[1,2]]}]}"#;

    fn stored(rules: &str, second_row: &str) -> Result<Option<MarkingBoard>, Damage> {
        let entry = |name: &str, text: &str| (name.to_owned(), Some(text.to_owned()));
        read(
            Slot(0),
            &vec![entry("v1.marking-board", rules), entry("v1.marking-row.1", second_row)],
        )
    }

    #[test]
    fn the_first_format_is_read_and_written() {
        let board = stored(DINGHY, ".rrw").unwrap().unwrap();

        assert!(board.all_sunk());
        assert_eq!(board.mark_at(Cell::new(1, 3)), Some(Mark::White));
        assert_eq!([write_row(&board, 0), write_row(&board, 1)], ["", ".rrw"]);
        assert_eq!(serde_json::to_string(board.rules()).unwrap(), DINGHY);
    }

    #[test]
    fn no_entry_belongs_to_two_boards() {
        let slots = [0, 1, 12].map(Slot);
        for slot in slots {
            for name in [slot.rules(), slot.cleared(), slot.row(1), slot.row(12)] {
                assert_eq!(slots.map(|it| it.owns(&name)), slots.map(|it| it == slot), "{name}");
            }
        }
    }

    #[test]
    fn empty_storage_holds_no_board() {
        assert_eq!(read(Slot(0), &Vec::new()), Ok(None));
    }

    #[test]
    fn unreadable_or_impossible_ships_are_damage() {
        assert_eq!(stored(&DINGHY[..20], ""), Err(Damage::Rules));
        assert_eq!(stored(&DINGHY.replace("[1,2]", "[1,9]"), ""), Err(Damage::Rules));
    }

    #[test]
    fn damaged_marks_leave_the_ships() {
        for row in ["rx", "....r"] {
            assert_eq!(stored(DINGHY, row), Err(Damage::Marks));
        }
    }
}
