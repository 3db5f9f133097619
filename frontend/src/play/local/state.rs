//! The state machine for any game on this device.

use std::{ops::Deref, rc::Rc};

use yew::Reducible;

use crate::play::usage::Progress;

/// What a game needs in order to be played, undone, saved and kept the same in every tab.
pub trait LocalGame: Clone + PartialEq + 'static {
    type Move;

    /// `None` if the rules refuse the move.
    fn play(&mut self, play: Self::Move) -> Option<()>;

    /// Whether a person has moved since the last restart.
    fn has_moves(&self) -> bool;

    /// Takes back a person's last move. `None` in a game that does not allow it.
    fn take_back(&mut self) -> Option<()>;

    /// Clears the board, and keeps what was on it for [`Self::restore`].
    fn restart(&mut self);

    /// `None` if there is nothing to bring back.
    fn restore(&mut self) -> Option<()>;

    /// The entries to write after a change that was made in this tab at the Unix time `now`.
    fn save(&self, change: Change, store: &dyn Store, now: u32) -> Vec<Entry>;

    /// Reads what another tab has changed: the entry with this name, or any if it is `None`.
    /// Returns `Opened`, `Removed`, or `None` if the game stays as it was.
    fn sync(&mut self, changed: Option<&str>, store: &dyn Store) -> Option<Change>;

    /// The address that opens this game again, or `None` to leave the address as it is.
    fn address(&self, is_saved: bool) -> Option<String>;

    fn progress(&self) -> Progress;
}

/// A name in storage and its value. `None` removes it.
pub type Entry = (String, Option<String>);

pub trait Store {
    /// In no order.
    fn names(&self) -> Vec<String>;

    fn read(&self, name: &str) -> Option<String>;
}

/// Numbers tell the saved games apart. Number 0 has no suffix, as in the first format.
pub fn numbered(key: &str, number: u32) -> String {
    if number == 0 { key.into() } else { format!("{key}.{number}") }
}

pub fn number_in(name: &str, key: &str) -> Option<u32> {
    match name.strip_prefix(key)? {
        "" => Some(0),
        suffix => suffix.strip_prefix('.')?.parse().ok(),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LocalState<G> {
    current: G,
    pub last_change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The game came from a link, from storage or from another tab, so there is nothing to save.
    Opened,
    /// Another tab has removed it from storage.
    Removed,
    Created,
    Played,
    Undone,
    Restarted,
}

pub enum Action<G: LocalGame> {
    Play(G::Move),
    /// Takes back a move, or before the first one brings back what Restart cleared.
    Undo,
    Restart,
    /// Starts another game in this one's place.
    Replace(G),
    Sync(Option<String>, Rc<dyn Store>),
}

impl<G> LocalState<G> {
    pub fn opened(game: G) -> Self {
        Self { current: game, last_change: Change::Opened }
    }

    pub fn created(game: G) -> Self {
        Self { current: game, last_change: Change::Created }
    }
}

impl<G> Deref for LocalState<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.current
    }
}

impl<G: LocalGame> Reducible for LocalState<G> {
    type Action = Action<G>;

    fn reduce(self: Rc<Self>, action: Action<G>) -> Rc<Self> {
        let mut game = self.current.clone();
        let change = match action {
            Action::Play(play) => game.play(play).map(|()| Change::Played),
            Action::Undo if game.has_moves() => game.take_back().map(|()| Change::Undone),
            Action::Undo => game.restore().map(|()| Change::Undone),
            Action::Restart => {
                game.restart();
                Some(Change::Restarted)
            }
            Action::Replace(other) => {
                game = other;
                Some(Change::Restarted)
            }
            Action::Sync(changed, store) => game.sync(changed.as_deref(), &*store),
        };
        change.map_or(self, |last_change| Rc::new(Self { current: game, last_change }))
    }
}

/// Storage in memory.
#[cfg(test)]
impl Store for Vec<Entry> {
    fn names(&self) -> Vec<String> {
        self.iter().map(|(name, _)| name.clone()).collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.iter().find(|entry| entry.0 == name)?.1.clone()
    }
}
