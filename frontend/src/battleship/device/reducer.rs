//! A marking board, and what last happened to it.

use std::rc::Rc;

use domain::{Cell, marking::MarkingBoard};
use yew::Reducible;

use super::saved;
use crate::battleship::Shared;

#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    pub board: Shared<MarkingBoard>,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// It came from storage, so there is nothing to save.
    Read,
    Marked(Cell),
    Reset,
}

pub enum Action {
    Mark(Cell),
    Reset,
    /// Another tab has saved this row.
    Adopt(i32, String),
}

impl Marking {
    pub fn last(&self) -> Option<Cell> {
        if let Change::Marked(cell) = self.change { Some(cell) } else { None }
    }
}

impl Reducible for Marking {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut board = MarkingBoard::clone(&self.board);
        let change = match action {
            Action::Mark(cell) => board.cycle(cell).ok().map(|_| Change::Marked(cell)),
            Action::Adopt(row, text) => {
                saved::read_row(&mut board, row, &text).map(|()| Change::Read)
            }
            Action::Reset => {
                board.reset();
                Some(Change::Reset)
            }
        };
        change.map_or(self, |change| Rc::new(Self { board: Shared::new(board), change }))
    }
}

#[cfg(test)]
mod tests {
    use domain::marking::MarkingRules;

    use super::*;

    const B1: Cell = Cell::new(0, 1);

    fn first_row_after(actions: impl IntoIterator<Item = Action>) -> (String, Option<Cell>) {
        let board = Shared::new(MarkingBoard::new(MarkingRules::classic(10, 1).unwrap()));
        let start = Rc::new(Marking { board, change: Change::Read });
        let end = actions.into_iter().fold(start, Reducible::reduce);
        (saved::write_row(&end.board, 0), end.last())
    }

    #[test]
    fn marks_cycle_until_a_reset() {
        assert_eq!(first_row_after([B1, B1].map(Action::Mark)), (".r".into(), Some(B1)));
        assert_eq!(first_row_after([Action::Mark(B1), Action::Reset]), (String::new(), None));
    }

    #[test]
    fn a_row_from_another_tab_replaces_this_one_unless_it_is_damaged() {
        let adopting =
            |text: &str| first_row_after([Action::Mark(B1), Action::Adopt(0, text.into())]);

        assert_eq!(adopting("r..w"), ("r..w".into(), None));
        assert_eq!(adopting("r?"), (".w".into(), Some(B1)));
    }
}
