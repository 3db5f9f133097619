//! Keeps the board across reloads, and the same in every tab.

use std::collections::BTreeSet;

use domain::marking::{MarkingBoard, MarkingRules};
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::{
    reducer::{Action, Change, Marking},
    saved::{self, ROW, RULES},
};
use crate::{host, storage};

/// Stores a new board in place of the old one, and returns whether that worked.
pub fn replace(rules: &MarkingRules) -> bool {
    forget();
    serde_json::to_string(rules).is_ok_and(|json| storage::write(RULES, &json))
}

pub fn forget() {
    storage::remove(RULES);
    forget_marks();
}

fn forget_marks() {
    (0..*MarkingRules::SIZES.end()).for_each(|row| storage::remove(&saved::row_name(row)));
}

/// Calls back with the name and the new value of each entry that another tab changes.
pub fn watch_other_tabs(on_change: impl Fn(&str, Option<String>) + 'static) -> EventListener {
    EventListener::new(&host::window(), "storage", move |event| {
        if let Some(event) = event.dyn_ref::<StorageEvent>()
            && let Some(name) = event.key().unwrap_or_default().strip_prefix(&storage::key(""))
        {
            on_change(name, event.new_value());
        }
    })
}

/// Saves each change, and returns whether storage holds all of the board. Marks are saved only
/// where `is_stored` says that their ships are.
#[hook]
pub fn use_keeping(marking: &UseReducerHandle<Marking>, is_stored: bool) -> bool {
    let kept = use_state_eq(|| is_stored);
    // A row that did not fit is tried again with the next mark.
    let unsaved = use_mut_ref(BTreeSet::new);
    use_effect_with((**marking).clone(), {
        let kept = kept.setter();
        move |Marking { board, change }| {
            let mut unsaved = unsaved.borrow_mut();
            match change {
                Change::Marked(cell) if is_stored => {
                    unsaved.insert(cell.row);
                    while unsaved.first().is_some_and(|&row| save_row(board, row)) {
                        unsaved.pop_first();
                    }
                }
                Change::Reset if is_stored => {
                    unsaved.clear();
                    forget_marks();
                }
                _ => return,
            }
            kept.set(unsaved.is_empty());
        }
    });
    use_effect_with(marking.dispatcher(), move |marking| {
        let marking = marking.clone();
        let listener = watch_other_tabs(move |name, text| {
            let row = name.strip_prefix(ROW).and_then(|row| row.parse().ok());
            if let Some(row) = row.filter(|_| is_stored) {
                marking.dispatch(Action::Adopt(row, text.unwrap_or_default()));
            }
        });
        || drop(listener)
    });
    *kept
}

fn save_row(board: &MarkingBoard, row: i32) -> bool {
    let (name, text) = (saved::row_name(row), saved::write_row(board, row));
    if text.is_empty() {
        storage::remove(&name);
    }
    text.is_empty() || storage::write(&name, &text)
}
