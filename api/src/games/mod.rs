//! Games on the server: the way of a command from the cached fold, through the log, to watchers.

mod audience;
mod commands;
mod creation;
mod deadlines;
mod erasure;
mod explorer;
mod feeds;
mod fold;
mod history;
mod names;
mod open;
pub mod receipts;
mod tables;
mod watching;
mod withdrawal;

use std::sync::Arc;

pub use audience::Audience;
pub use creation::NewGame;
use domain::{Game, GameId, PlayerId, Timestamp, View};
pub use explorer::position_after;
pub use feeds::Feeds;
pub use history::{Moment, Passage};
pub use tables::Tables;

/// A game as one viewer may see it. This, never the state, is what leaves the module.
#[derive(Clone)]
pub struct GameView {
    pub id: GameId,
    pub viewer: Option<PlayerId>,
    pub game: Arc<View<Game>>,
}

impl GameView {
    fn new(id: GameId, game: &Game, viewer: Option<PlayerId>) -> Self {
        Self { id, viewer, game: Arc::new(game.view(viewer)) }
    }

    fn if_visible(id: GameId, game: &Game, viewer: Option<PlayerId>) -> Option<Self> {
        game.is_visible_to(viewer).then(|| Self::new(id, game, viewer))
    }
}

/// Games that have been read once, to show to any number of viewers.
#[derive(Default)]
pub struct Folds(Vec<(GameId, Arc<Game>)>);

impl Folds {
    pub fn view(&self, id: GameId, viewer: Option<PlayerId>) -> Option<GameView> {
        let (_, game) = self.0.iter().find(|(known, _)| *known == id)?;
        GameView::if_visible(id, game, viewer)
    }

    /// Each player of a live game, with the time at which it began.
    pub fn live_seats(&self) -> impl Iterator<Item = (PlayerId, Timestamp)> {
        let live = self.0.iter().filter(|(_, game)| game.settings().is_live());
        live.flat_map(|(_, game)| game.players().map(|player| (player, game.status_changed_at())))
    }

    /// Leaves out the games that the viewer may not see.
    pub fn views(&self, viewer: Option<PlayerId>) -> Vec<GameView> {
        self.0.iter().filter_map(|(id, game)| GameView::if_visible(*id, game, viewer)).collect()
    }
}
