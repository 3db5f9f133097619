//! Consecutive events of one stream, as readers and watchers get them.

use std::sync::Arc;
use std::time::Instant;

use domain::{Recorded, Version};

use tokio::sync::OnceCell;

use super::{Entry, Log, State};
use crate::platform::error::Result;
use crate::platform::renderings::Renderings;

pub struct EventBatch<S: State> {
    pub id: S::Id,
    pub events: Vec<Recorded<S::Event>>,
    /// The state after each event. For stored events they are folded only if someone asks.
    states: OnceCell<Vec<Arc<S>>>,
    /// `None` for events that were read back from the log.
    pub live: Option<Live>,
}

/// What all watchers of an event that has just been committed share.
pub struct Live {
    pub heard_at: Instant,
    pub renderings: Renderings,
}

impl<S: State> EventBatch<S> {
    pub fn stored(id: S::Id, entries: Vec<Entry<S>>) -> Arc<Self> {
        let events = entries.into_iter().map(|entry| entry.recorded).collect();
        Arc::new(Self { id, events, states: OnceCell::new(), live: None })
    }

    pub(super) fn live(id: S::Id, event: Recorded<S::Event>, state: Arc<S>) -> Arc<Self> {
        Arc::new(Self {
            id,
            events: vec![event],
            states: OnceCell::new_with(Some(vec![state])),
            live: Some(Live { heard_at: Instant::now(), renderings: Renderings::default() }),
        })
    }

    /// The state at the end, if that has been folded.
    pub fn last_state(&self) -> Option<&S> {
        self.states.get()?.last().map(Arc::as_ref)
    }

    /// The state right after each event.
    pub async fn states(&self, log: &Log<S>) -> Result<&[Arc<S>]> {
        Ok(self.states.get_or_try_init(|| Box::pin(self.fold(log))).await?)
    }

    async fn fold(&self, log: &Log<S>) -> Result<Vec<Arc<S>>> {
        let Some((first, rest)) = self.events.split_first() else { return Ok(Vec::new()) };
        let unreadable = |invalid| S::unreadable(self.id, invalid);
        let mut state = match first.version {
            Version::FIRST => S::begin(first).map_err(unreadable)?,
            version => log.replay(self.id, version).await?,
        };
        let mut states = vec![Arc::new(state.clone())];
        for event in rest {
            state.evolve(event).map_err(unreadable)?;
            states.push(Arc::new(state.clone()));
        }
        Ok(states)
    }
}
