//! Keeps each board across reloads, and the same in every tab that shows it.

use std::collections::BTreeSet;

use domain::marking::{MarkingBoard, MarkingRules};
use gloo_events::EventListener;
use js_sys::{Date, Reflect};
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::{
    reducer::{Action, Change, Marking},
    saved::{self, Damage, LATEST, Slot},
};
use crate::{host, storage};

/// The slots that hold a board, oldest first.
pub fn slots() -> Vec<Slot> {
    let mut slots: Vec<_> = storage::names().iter().filter_map(|name| Slot::of(name)).collect();
    slots.sort_unstable();
    slots
}

/// The board that the address names, or else the one that was last marked.
pub fn wanted() -> Option<Slot> {
    let slots = slots();
    let named = [host::query("saved"), storage::read(LATEST)].into_iter().flatten();
    let mut named = named.filter_map(|number| number.parse().ok().map(Slot));
    named.find(|slot| slots.contains(slot)).or(slots.last().copied())
}

pub fn read(slot: Slot) -> Result<Option<Marking>, Damage> {
    let board = saved::read(slot, storage::read)?;
    Ok(board.map(|board| Marking::new(board, storage::read(&slot.cleared()))))
}

/// Stores a new board beside the others. `None` when there is no room.
pub fn add(rules: &MarkingRules) -> Option<Slot> {
    let now = (Date::now() / 1000.0) as u32;
    let slot = Slot(slots().last().map_or(0, |last| now.max(last.0.saturating_add(1))));
    forget(slot);
    storage::write(&slot.rules(), &serde_json::to_string(rules).ok()?).then(|| {
        remember(slot);
        slot
    })
}

/// The names of the entries that hold a board.
pub fn entries(slot: Slot) -> Vec<String> {
    storage::names().into_iter().filter(|name| slot.owns(name)).collect()
}

pub fn forget(slot: Slot) {
    entries(slot).iter().for_each(|name| storage::remove(name));
}

pub fn forget_marks(slot: Slot) {
    let rows = entries(slot).into_iter().filter(|name| slot.row_of(name).is_some());
    rows.for_each(|name| storage::remove(&name));
}

fn remember(slot: Slot) {
    storage::write(LATEST, &slot.0.to_string());
}

/// Saves each change. Returns the board's slot, if it has one, and whether storage holds all of it.
/// Calls `on_stale` when the board has to be read again.
#[hook]
pub fn use_keeping(
    marking: &UseReducerHandle<Marking>,
    start: Option<Slot>,
    on_stale: Callback<()>,
) -> (Option<Slot>, bool) {
    let kept = use_state_eq(|| (start, start.is_some()));
    // A row that did not fit is tried again with the next mark.
    let unsaved = use_mut_ref(BTreeSet::new);
    use_effect_with((**marking).clone(), {
        let kept = kept.clone();
        move |Marking { board, change, cleared }| {
            let mut unsaved = unsaved.borrow_mut();
            let slot = match change {
                Change::Read => return,
                Change::Retried => kept.0.or_else(|| add(board.rules())),
                _ => kept.0,
            };
            let Some(slot) = slot else { return };
            if let Change::Marked(cell) = change {
                unsaved.insert(cell.row);
            } else {
                unsaved.extend(0..board.rules().size());
            }
            // The rows and the cleared marks take each other's room, so what goes is removed first.
            if *change == Change::Restored {
                storage::remove(&slot.cleared());
            }
            while unsaved.first().is_some_and(|&row| save_row(slot, board, row)) {
                unsaved.pop_first();
            }
            if let (Change::Reset, Some(rows)) = (change, cleared) {
                storage::write(&slot.cleared(), rows);
            }
            remember(slot);
            kept.set((Some(slot), unsaved.is_empty()));
        }
    });
    let marking = marking.dispatcher();
    use_effect_with(*kept, move |&(slot, is_whole)| {
        host::show_address(&slot.map_or("/marking".into(), Slot::address));
        let listeners = slot.map(|slot| {
            let back = is_whole.then(|| watch_back_button(on_stale.clone()));
            (watch_other_tabs(slot, marking, on_stale), back)
        });
        || drop(listeners)
    });
    *kept
}

fn watch_other_tabs(
    slot: Slot,
    marking: UseReducerDispatcher<Marking>,
    on_stale: Callback<()>,
) -> EventListener {
    watch_storage(move |name, text| {
        if let Some(row) = slot.row_of(name) {
            marking.dispatch(Action::Adopt(row, text.unwrap_or_default()));
        } else if name == slot.cleared() {
            marking.dispatch(Action::AdoptCleared(text));
        } else if name == slot.rules() {
            on_stale.emit(());
        }
    })
}

/// Calls back with the name and the new value of each entry that another tab changes.
pub fn watch_storage(on_change: impl Fn(&str, Option<String>) + 'static) -> EventListener {
    EventListener::new(&host::window(), "storage", move |event| {
        if let Some(event) = event.dyn_ref::<StorageEvent>()
            && let Some(name) = event.key().unwrap_or_default().strip_prefix(&storage::key(""))
        {
            on_change(name, event.new_value());
        }
    })
}

/// A page that comes back through the Back button has missed the storage events.
fn watch_back_button(on_stale: Callback<()>) -> EventListener {
    EventListener::new(&host::window(), "pageshow", move |event| {
        if Reflect::get(event, &"persisted".into()).is_ok_and(|persisted| persisted.is_truthy()) {
            on_stale.emit(());
        }
    })
}

fn save_row(slot: Slot, board: &MarkingBoard, row: i32) -> bool {
    let (name, text) = (slot.row(row), saved::write_row(board, row));
    if text.is_empty() {
        storage::remove(&name);
    }
    text.is_empty() || storage::write(&name, &text)
}
