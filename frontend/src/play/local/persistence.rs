//! Saves a game on this device, and keeps it the same in every tab that shows it.

use std::{cell::RefCell, rc::Rc};

use gloo_events::EventListener;
use js_sys::{Date, Reflect};
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::state::{Action, Change, Entry, LocalGame, LocalState, Store};
use crate::{host, play::usage, storage};

/// Local storage, with the writes that it has refused laid over it.
#[derive(Default)]
pub struct BrowserStore {
    unsaved: RefCell<Vec<Entry>>,
}

impl BrowserStore {
    /// Writes these entries after any that were refused before. Returns whether all are now saved.
    fn write(&self, entries: Vec<Entry>) -> bool {
        let mut unsaved = self.unsaved.borrow_mut();
        for entry in entries {
            match unsaved.iter_mut().find(|known| known.0 == entry.0) {
                Some(known) => *known = entry,
                None => unsaved.push(entry),
            }
        }
        // Removals go first, since they make room. Writes stop at the first refusal, since an entry
        // may be meaningless without those before it.
        unsaved.iter().filter(|(_, value)| value.is_none()).for_each(|it| storage::remove(&it.0));
        let mut has_room = true;
        unsaved.retain(|(name, value)| {
            let Some(value) = value else { return false };
            has_room = has_room && storage::write(name, value);
            !has_room
        });
        unsaved.is_empty()
    }
}

impl Store for BrowserStore {
    fn names(&self) -> Vec<String> {
        let (mut names, unsaved) = (storage::names(), self.unsaved.borrow());
        names.retain(|name| unsaved.iter().all(|entry| entry.0 != *name));
        names.extend(unsaved.iter().map(|entry| entry.0.clone()));
        names
    }

    fn read(&self, name: &str) -> Option<String> {
        let unsaved = self.unsaved.borrow();
        let entry = unsaved.iter().find(|entry| entry.0 == name);
        entry.map_or_else(|| storage::read(name), |entry| entry.1.clone())
    }
}

/// A game that is being played on this device.
pub struct Local<G: LocalGame> {
    pub state: UseReducerHandle<LocalState<G>>,
    pub send: Callback<Action<G>>,
    /// False while storage is blocked or too full for the latest state.
    pub is_saved: bool,
    /// Tries again to write what did not fit. So does every change.
    pub retry: Callback<()>,
}

#[hook]
pub fn use_local_game<G>(start: &LocalState<G>) -> Local<G>
where
    G: LocalGame,
{
    let state = use_reducer(|| start.clone());
    let (store, is_saved) = (use_ref(BrowserStore::default), use_state_eq(|| true));
    let dispatcher = state.dispatcher();
    let send = Callback::from(move |action| dispatcher.dispatch(action));

    usage::use_usage_counts(state.progress(), state.last_change == Change::Played);
    use_effect_with((*state).clone(), {
        let (store, is_saved) = (store.clone(), is_saved.setter());
        move |game| {
            let last_change = game.last_change;
            match last_change {
                Change::Played => usage::count_move(),
                Change::Restarted => usage::count_reset(),
                Change::Opened | Change::Removed | Change::Created | Change::Undone => {}
            }
            let is_ours = !matches!(last_change, Change::Opened | Change::Removed);
            let entries = if is_ours { game.save(last_change, &*store, now()) } else { Vec::new() };
            let saved = store.write(entries);
            is_saved.set(saved);
            game.address(saved).inspect(|address| host::show_address(address));
        }
    });
    use_effect_with((), {
        let (store, send) = (store.clone(), send.clone());
        move |()| {
            let store: Rc<dyn Store> = store;
            let listeners =
                watch_storage(send.reform(move |name| Action::Sync(name, store.clone())));
            || drop(listeners)
        }
    });
    let retry = {
        let is_saved = is_saved.setter();
        Callback::from(move |()| is_saved.set(store.write(Vec::new())))
    };
    Local { state, send, is_saved: *is_saved, retry }
}

/// Reports the name of each entry that another tab changes, or `None` when any may have changed.
pub fn watch_storage(on_change: Callback<Option<String>>) -> [EventListener; 2] {
    let on_return = on_change.clone();
    [
        EventListener::new(&host::window(), "storage", move |event| {
            match event.unchecked_ref::<StorageEvent>().key() {
                Some(key) => key
                    .strip_prefix(&storage::key(""))
                    .into_iter()
                    .for_each(|name| on_change.emit(Some(name.into()))),
                None => on_change.emit(None),
            }
        }),
        // A page that comes back through the Back button has missed the storage events.
        EventListener::new(&host::window(), "pageshow", move |event| {
            if Reflect::get(event, &"persisted".into()).is_ok_and(|it| it.is_truthy()) {
                on_return.emit(None);
            }
        }),
    ]
}

/// In Unix seconds.
pub fn now() -> u32 {
    (Date::now() / 1000.0) as u32
}
