//! A marking board, and what last happened to it.

use std::rc::Rc;

use domain::{Cell, marking::MarkingBoard};
use yew::Reducible;

use super::saved;
use crate::games::Shared;

#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    pub board: Shared<MarkingBoard>,
    /// The marks that the last reset cleared, a row on each line.
    pub cleared: Option<Shared<String>>,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// It came from storage, so there is nothing to save.
    Read,
    Marked(Cell),
    Reset,
    Restored,
    Retried,
}

pub enum Action {
    Mark(Cell),
    Reset,
    UndoReset,
    /// Storage may have room now for what did not fit.
    Retry,
    /// Another tab has saved this row.
    Adopt(i32, String),
    /// Another tab has reset the board, or undone that.
    AdoptCleared(Option<String>),
}

impl Marking {
    pub fn new(board: MarkingBoard, cleared: Option<String>) -> Self {
        Self { board: Shared::new(board), cleared: cleared.map(Shared::new), change: Change::Read }
    }

    pub fn last(&self) -> Option<Cell> {
        if let Change::Marked(cell) = self.change { Some(cell) } else { None }
    }

    /// Only while there is no mark that it would write over.
    pub fn can_undo_reset(&self) -> bool {
        self.cleared.is_some() && self.board.mark_count() == 0
    }
}

impl Reducible for Marking {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let (mut board, mut cleared) = (MarkingBoard::clone(&self.board), self.cleared.clone());
        let change = match action {
            Action::Mark(cell) => board.cycle(cell).ok().map(|_| Change::Marked(cell)),
            Action::Reset => {
                let rows = (0..board.rules().size()).map(|row| saved::write_row(&board, row));
                cleared = Some(Shared::new(rows.collect::<Vec<_>>().join("\n").trim_end().into()));
                board.reset();
                Some(Change::Reset)
            }
            Action::UndoReset => {
                cleared.take().filter(|_| self.can_undo_reset()).and_then(|rows| {
                    let mut rows = rows.lines().zip(0..);
                    rows.try_for_each(|(text, row)| saved::read_row(&mut board, row, text))?;
                    Some(Change::Restored)
                })
            }
            Action::Retry => Some(Change::Retried),
            Action::Adopt(row, text) => {
                saved::read_row(&mut board, row, &text).map(|()| Change::Read)
            }
            Action::AdoptCleared(rows) => {
                cleared = rows.map(Shared::new);
                Some(Change::Read)
            }
        };
        change.map_or(self, |change| Rc::new(Self { board: Shared::new(board), cleared, change }))
    }
}

#[cfg(test)]
mod tests {
    use domain::marking::MarkingRules;

    use super::*;

    const B1: Cell = Cell::new(0, 1);

    fn first_row_after(actions: impl IntoIterator<Item = Action>) -> (String, Option<Cell>) {
        let board = MarkingBoard::new(MarkingRules::classic(10, 1).unwrap());
        let start = Rc::new(Marking::new(board, None));
        let end = actions.into_iter().fold(start, Reducible::reduce);
        (saved::write_row(&end.board, 0), end.last())
    }

    #[test]
    fn marks_cycle_until_a_reset() {
        assert_eq!(first_row_after([B1, B1].map(Action::Mark)), (".r".into(), Some(B1)));
        assert_eq!(first_row_after([Action::Mark(B1), Action::Reset]), (String::new(), None));
    }

    #[test]
    fn a_reset_is_undone_unless_that_would_write_over_a_mark() {
        use Action::{Mark, Reset, UndoReset};

        assert_eq!(first_row_after([Mark(B1), Reset, UndoReset]).0, ".w");
        assert_eq!(first_row_after([Mark(B1), Reset, Mark(Cell::new(0, 0)), UndoReset]).0, "w");
    }

    #[test]
    fn a_row_from_another_tab_replaces_this_one_unless_it_is_damaged() {
        let adopting =
            |text: &str| first_row_after([Action::Mark(B1), Action::Adopt(0, text.into())]);

        assert_eq!(adopting("r..w"), ("r..w".into(), None));
        assert_eq!(adopting("r?"), (".w".into(), Some(B1)));
    }
}
