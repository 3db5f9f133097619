//! A game's past: its events as a viewer may see them, and the board after each.

use std::sync::Arc;

use domain::{Game, GameId, PlayerId, Recorded, Version, View, reasons};

use super::{GameView, Games};
use crate::eventlog::{EventBatch, Live, Span, State};
use crate::platform::error::Result;

/// One event as one viewer may see it.
#[derive(Clone)]
pub struct ViewedEvent {
    pub recorded: View<Recorded>,
    batch: Arc<EventBatch<Game>>,
    index: usize,
    viewer: Option<PlayerId>,
}

impl ViewedEvent {
    pub fn all(
        batch: Arc<EventBatch<Game>>,
        viewer: Option<PlayerId>,
    ) -> impl Iterator<Item = Self> {
        (0..batch.events.len()).map(move |index| Self::new(&batch, index, viewer))
    }

    fn new(batch: &Arc<EventBatch<Game>>, index: usize, viewer: Option<PlayerId>) -> Self {
        Self { recorded: batch.events[index].view(viewer), batch: batch.clone(), index, viewer }
    }

    pub fn game_id(&self) -> GameId {
        self.batch.id
    }

    /// `None` for an event that was read back from the log.
    pub fn live(&self) -> Option<&Live> {
        self.batch.live.as_ref()
    }

    /// Whether the viewer is known to see just what anyone would.
    pub fn is_public(&self) -> bool {
        self.batch.last_state().is_some_and(|game| !game.has_secret_of(self.viewer))
    }

    /// As someone who is not signed in sees it.
    pub fn in_public(&self) -> Self {
        Self::new(&self.batch, self.index, None)
    }

    /// The game right after the event.
    pub async fn game(&self, games: &Games) -> Result<GameView> {
        let states = self.batch.states(&games.log).await?;
        Ok(GameView::new(self.batch.id, &states[self.index], self.viewer))
    }
}

impl GameView {
    /// Up to `count` events after version `after`, and none that is newer than this view.
    pub fn span(&self, after: Version, count: i32) -> Result<Span<GameId>> {
        let newest = self.game.version();
        reasons::VERSION_UNKNOWN.unless_in(after, Version::NONE..=newest)?;
        Ok(Span { id: self.id, after, until: newest.min(Version(after.0.saturating_add(count))) })
    }

    /// The events from the first to version `until`.
    pub fn span_until(&self, until: Version) -> Result<Span<GameId>> {
        reasons::VERSION_UNKNOWN.unless_in(until, Version::FIRST..=self.game.version())?;
        Ok(Span::until(self.id, until))
    }

    /// The game as it was at the end of a batch that starts with its first event.
    pub fn after(&self, batch: &EventBatch<Game>) -> Result<Self> {
        let game =
            Game::fold(&batch.events).map_err(|invalid| Game::unreadable(self.id, invalid))?;
        Ok(Self::new(self.id, &game, self.viewer))
    }

    /// The game as it was at a version, however long its stream is.
    pub async fn at_version(&self, games: &Games, version: Version) -> Result<Self> {
        Ok(Self::new(self.id, &games.log.replay(self.id, version).await?, self.viewer))
    }
}
