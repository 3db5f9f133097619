//! A tournament as a stream of the log.

use std::sync::Arc;

use domain::tournament::{Event, Settings, Tournament};
use domain::{InvalidEvent, Recorded, TournamentId};

use crate::eventlog::{Head, State, log_table};
use crate::platform::store::bulk::Insert;

impl State for Tournament {
    type Id = TournamentId;
    type Event = Event;
    type Setup = Settings;

    const NAME: &str = "tournament";
    const TABLE: &Insert = log_table!("tournament_events", "tournament_id");

    fn id_bits(id: TournamentId) -> i64 {
        id.bits()
    }

    fn begin(first: &Recorded<Event>) -> Result<Self, InvalidEvent> {
        Tournament::begin(first)
    }

    fn evolve(&mut self, next: &Recorded<Event>) -> Result<(), InvalidEvent> {
        Tournament::evolve(self, next)
    }

    fn head(&self) -> Head {
        Head { version: self.version(), at: self.updated_at() }
    }

    /// Everyone looks at a tournament just after its end, so it stays in the cache.
    fn is_over(&self) -> bool {
        false
    }

    fn is_rewrite(event: &Event) -> bool {
        matches!(event, Event::NameErased {})
    }

    fn first_event(settings: Arc<Settings>) -> Event {
        Event::TournamentCreated(settings)
    }

    fn setup_in(event: &Event) -> Option<&Arc<Settings>> {
        let Event::TournamentCreated(settings) = event else { return None };
        Some(settings)
    }
}
