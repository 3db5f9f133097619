//! Keeps a fleet in local storage while its owner arranges it.

use std::cell;

use domain::{Cell, GameId, PlayerId};

use crate::{api::stored, storage};

const PREFIX: &str = "v1.fleet-draft.";

thread_local! {
    /// Who is signed in, once that is known.
    static VIEWER: cell::Cell<Option<Option<PlayerId>>> = const { cell::Cell::new(None) };
}

/// One player's draft in one game. The placing board finds it in its context.
#[derive(Clone, PartialEq)]
pub struct FleetDraft {
    player: PlayerId,
    name: String,
}

impl FleetDraft {
    pub fn new(player: PlayerId, game: GameId) -> Self {
        Self { player, name: format!("{PREFIX}{player}.{game}") }
    }

    /// The cells of each ship.
    pub fn read(&self) -> Option<Vec<Vec<Cell>>> {
        stored::read_json(&self.name)
    }

    pub fn write(&self, ships: &[Vec<Cell>]) {
        // A board stays on the page for a moment after its player has signed out.
        if VIEWER.get().is_none_or(|viewer| viewer == Some(self.player)) {
            let json = serde_json::to_string(ships).expect("cells are plain data");
            storage::write(&self.name, &json);
        }
    }

    pub fn remove(&self) {
        storage::remove(&self.name);
    }
}

pub fn remove_those_of_others(viewer: Option<PlayerId>) {
    VIEWER.set(Some(viewer));
    let own = viewer.map(|viewer| format!("{PREFIX}{viewer}."));
    for name in stored::names(PREFIX) {
        if !own.as_ref().is_some_and(|own| name.starts_with(own)) {
            storage::remove(&name);
        }
    }
}
