//! A game as a stream of the log.

use std::sync::Arc;

use domain::{Event, Game, GameId, InvalidEvent, Recorded, Settings};

use crate::eventlog::{Head, State, log_table};
use crate::platform::error::Result;
use crate::platform::store::Store;
use crate::platform::store::bulk::Insert;

impl State for Game {
    type Id = GameId;
    type Event = Event;
    type Setup = Settings;

    const NAME: &str = "game";
    const TABLE: &Insert = log_table!("events", "game_id");

    fn id_bits(id: GameId) -> i64 {
        id.bits()
    }

    fn begin(first: &Recorded) -> Result<Self, InvalidEvent> {
        Game::begin(first)
    }

    fn evolve(&mut self, next: &Recorded) -> Result<(), InvalidEvent> {
        Game::evolve(self, next)
    }

    fn head(&self) -> Head {
        Head { version: self.version(), at: self.updated_at() }
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn is_rewrite(event: &Event) -> bool {
        matches!(event, Event::NamesErased {})
    }

    fn first_event(settings: Arc<Settings>) -> Event {
        Event::GameCreated(settings)
    }

    fn setup_in(event: &Event) -> Option<&Arc<Settings>> {
        let Event::GameCreated(settings) = event else { return None };
        Some(settings)
    }

    fn footprint(settings: &Settings) -> usize {
        settings.rules.footprint()
    }

    fn snapshot(&self) -> Option<String> {
        Game::snapshot(self)
    }

    fn resumed(&self, snapshot: &str) -> Option<Self> {
        Game::resumed(self, snapshot)
    }

    async fn close_hole(store: &Store, id: GameId) -> Result<()> {
        super::holes::close_hole(store, id).await
    }
}
