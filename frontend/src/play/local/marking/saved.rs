//! The stored form of the marking boards.
//!
//! The size and the ships are one entry, written once. Each row with a mark is an entry of its own,
//! so a click writes at most 1,000 characters however many marks there are.

use domain::{
    Area, Cell,
    marking::{Mark, MarkingBoard, MarkingRules},
};

/// The JSON of [`MarkingRules`].
const RULES: &str = "v1.marking-board";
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
    /// The slot whose rules are in the entry of this name.
    pub fn of(name: &str) -> Option<Self> {
        match name.strip_prefix(RULES)? {
            "" => Some(Self(0)),
            suffix => suffix.strip_prefix('.')?.parse().ok().map(Self),
        }
    }

    pub fn address(self) -> String {
        format!("/marking?saved={}", self.0)
    }

    pub fn rules(self) -> String {
        self.name(RULES)
    }

    pub fn cleared(self) -> String {
        self.name(CLEARED)
    }

    pub fn row(self, row: i32) -> String {
        format!("{}.{row}", self.name(ROW))
    }

    /// The row of this board that is in the entry of this name.
    pub fn row_of(self, name: &str) -> Option<i32> {
        name.strip_prefix(&self.name(ROW))?.strip_prefix('.')?.parse().ok()
    }

    pub fn owns(self, name: &str) -> bool {
        name == self.rules() || name == self.cleared() || self.row_of(name).is_some()
    }

    fn name(self, kind: &str) -> String {
        if self.0 == 0 { kind.into() } else { format!("{kind}.{}", self.0) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    Rules,
    /// The ships are sound, so they can be kept.
    Marks,
}

/// `None` when no board is stored there.
pub fn read(
    slot: Slot,
    entry: impl Fn(&str) -> Option<String>,
) -> Result<Option<MarkingBoard>, Damage> {
    let Some(json) = entry(&slot.rules()) else { return Ok(None) };
    let rules: MarkingRules = serde_json::from_str(&json).map_err(|_| Damage::Rules)?;
    let mut board = MarkingBoard::new(rules.clone());
    for row in 0..rules.size() {
        if let Some(text) = entry(&slot.row(row)) {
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
        read(Slot(0), |name| match name {
            "v1.marking-board" => Some(rules.into()),
            "v1.marking-row.1" => Some(second_row.into()),
            _ => None,
        })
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
        assert_eq!(read(Slot(0), |_| None), Ok(None));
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
