//! A marking board on this device.

use domain::{
    Cell,
    marking::{MarkingBoard, MarkingRules},
};

use super::saved::{self, Damage, LATEST, Slot};
use crate::{
    games::Shared,
    play::{
        local::state::{Change, Entry, LocalGame, Store},
        usage::Progress,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    pub slot: Slot,
    pub board: Shared<MarkingBoard>,
    /// The cell that was marked, if that was the last change.
    pub last: Option<Cell>,
    /// The marks that the last reset cleared, a row on each line.
    cleared: Option<Shared<String>>,
}

impl Marking {
    /// A board in a slot after all those in storage.
    pub fn new(rules: MarkingRules, store: &dyn Store, now: u32) -> Self {
        let slot =
            Slot(Slot::all(store).last().map_or(0, |last| now.max(last.0.saturating_add(1))));
        Self { slot, board: Shared::new(MarkingBoard::new(rules)), last: None, cleared: None }
    }

    /// `None` when no board is stored there.
    pub fn read(slot: Slot, store: &dyn Store) -> Result<Option<Self>, Damage> {
        let cleared = store.read(&slot.cleared()).map(Shared::new);
        let board = saved::read(slot, store)?.map(Shared::new);
        Ok(board.map(|board| Self { slot, board, last: None, cleared }))
    }

    pub fn can_restore(&self) -> bool {
        self.cleared.is_some() && !self.has_moves()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut MarkingBoard) -> Option<()>) -> Option<()> {
        let mut board = MarkingBoard::clone(&self.board);
        edit(&mut board)?;
        (self.board, self.last) = (Shared::new(board), None);
        Some(())
    }
}

impl LocalGame for Marking {
    type Move = Cell;

    fn play(&mut self, cell: Cell) -> Option<()> {
        self.edit(|board| board.cycle(cell).ok().map(drop))?;
        self.last = Some(cell);
        Some(())
    }

    fn has_moves(&self) -> bool {
        self.board.mark_count() > 0
    }

    fn take_back(&mut self) -> Option<()> {
        None
    }

    fn restart(&mut self) {
        let rows = (0..self.board.rules().size()).map(|row| saved::write_row(&self.board, row));
        self.cleared = Some(Shared::new(rows.collect::<Vec<_>>().join("\n").trim_end().into()));
        (self.board, self.last) =
            (Shared::new(MarkingBoard::new(self.board.rules().clone())), None);
    }

    fn restore(&mut self) -> Option<()> {
        let rows = self.cleared.take()?;
        self.edit(|board| {
            rows.lines().zip(0..).try_for_each(|(text, row)| saved::read_row(board, row, text))
        })
    }

    fn save(&self, change: Change, _: &dyn Store, _: u32) -> Vec<Entry> {
        let Self { slot, board, .. } = self;
        let row =
            |row| (slot.row(row), Some(saved::write_row(board, row)).filter(|it| !it.is_empty()));
        let mut entries = Vec::new();
        if change == Change::Created {
            entries.push((slot.rules(), serde_json::to_string(board.rules()).ok()));
        }
        if let Some(cell) = self.last {
            entries.push(row(cell.row));
        } else {
            entries.extend((0..board.rules().size()).map(row));
            entries.push((slot.cleared(), self.cleared.as_deref().cloned()));
        }
        entries.push((LATEST.into(), Some(slot.0.to_string())));
        entries
    }

    fn sync(&mut self, changed: Option<&str>, store: &dyn Store) -> Option<Change> {
        match changed.filter(|&name| name != self.slot.rules()) {
            Some(name) if name == self.slot.cleared() => {
                (self.cleared, self.last) = (store.read(name).map(Shared::new), None);
            }
            Some(name) => {
                let row = self.slot.row_of(name)?;
                self.edit(|board| {
                    saved::read_row(board, row, &store.read(name).unwrap_or_default())
                })?;
            }
            None => match Self::read(self.slot, store) {
                Ok(Some(stored)) => *self = stored,
                Ok(None) | Err(_) => return Some(Change::Removed),
            },
        }
        Some(Change::Opened)
    }

    fn address(&self, _: bool) -> Option<String> {
        Some(self.slot.address())
    }

    fn progress(&self) -> Progress {
        Progress { has_begun: self.has_moves(), is_won: self.board.all_sunk().then_some(true) }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use yew::Reducible;

    use super::*;
    use crate::play::local::state::{
        Action::{self, Play, Restart, Sync, Undo},
        LocalState,
    };

    const B1: Cell = Cell::new(0, 1);

    fn after(actions: impl IntoIterator<Item = Action<Marking>>) -> Rc<LocalState<Marking>> {
        let start = Marking::new(MarkingRules::classic(10, 1).unwrap(), &Vec::new(), 1);
        actions.into_iter().fold(LocalState::created(start).into(), Reducible::reduce)
    }

    fn first_row_after(
        actions: impl IntoIterator<Item = Action<Marking>>,
    ) -> (String, Option<Cell>) {
        let end = after(actions);
        (saved::write_row(&end.board, 0), end.last)
    }

    #[test]
    fn marks_cycle_until_a_reset() {
        assert_eq!(first_row_after([B1, B1].map(Play)), (".r".into(), Some(B1)));
        assert_eq!(first_row_after([Play(B1), Restart]), (String::new(), None));
    }

    #[test]
    fn a_reset_is_undone_unless_that_would_write_over_a_mark() {
        assert_eq!(first_row_after([Play(B1), Restart, Undo]).0, ".w");
        assert_eq!(first_row_after([Play(B1), Restart, Play(Cell::new(0, 0)), Undo]).0, "w");
    }

    #[test]
    fn a_row_from_another_tab_replaces_this_one_unless_it_is_damaged() {
        let adopting = |text: &str| {
            let store = Rc::new(vec![(Slot(0).row(0), Some(text.into()))]);
            first_row_after([Play(B1), Sync(Some(Slot(0).row(0)), store)])
        };

        assert_eq!(adopting("r..w"), ("r..w".into(), None));
        assert_eq!(adopting("r?"), (".w".into(), Some(B1)));
    }

    #[test]
    fn a_board_lasts_as_long_as_its_entries() {
        let entries = after([]).save(Change::Created, &Vec::new(), 1);
        let synced = |store: Vec<Entry>| after([Sync(None, Rc::new(store))]).last_change;

        assert_eq!([entries, Vec::new()].map(synced), [Change::Opened, Change::Removed]);
    }
}
