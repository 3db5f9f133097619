//! The large first events that are in memory. Each can take megabytes, and a page can list a
//! hundred streams, so all readers share one copy of each, and the node holds only so many.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::State;
use crate::platform::error::{Error, Result};
use crate::platform::limits::{LARGE_BOARDS_PER_NODE, MIB};

/// A first event with more text than this is read by itself.
pub const LARGE_TEXT: i32 = 16 << 10;

/// A setup, and its size in bytes.
type Held<T> = (Weak<T>, usize);

pub struct LargeSetups<S: State> {
    held: Mutex<HashMap<S::Id, Held<S::Setup>>>,
    /// One is read at a time, so that those who wait for the same one find it here.
    reading: tokio::sync::Mutex<()>,
}

impl<S: State> LargeSetups<S> {
    pub fn new() -> Self {
        Self { held: Mutex::default(), reading: tokio::sync::Mutex::default() }
    }
    /// Counts a setup for as long as anyone holds it.
    pub fn note(&self, id: S::Id, setup: &Arc<S::Setup>) {
        let bytes = S::footprint(setup);
        if bytes > LARGE_TEXT as usize {
            let mut held = self.held.lock();
            held.retain(|_, (setup, _)| setup.strong_count() > 0);
            held.insert(id, (Arc::downgrade(setup), bytes));
        }
    }

    /// For a stream whose first event has been rewritten.
    pub fn forget(&self, id: S::Id) {
        self.held.lock().remove(&id);
    }

    pub(super) async fn get_or_read(
        &self,
        id: S::Id,
        read: impl Future<Output = Result<Arc<S::Setup>>>,
    ) -> Result<Arc<S::Setup>> {
        if let Some(setup) = self.get(id) {
            return Ok(setup);
        }
        let _guard = self.reading.lock().await;
        if let Some(setup) = self.get(id) {
            return Ok(setup);
        }
        if self.bytes() >= LARGE_BOARDS_PER_NODE {
            return Err(Error::RateLimited {
                what: "large marking boards in use",
                limit: format!("{} MiB for one node", LARGE_BOARDS_PER_NODE / MIB),
                retry_after: Duration::ZERO,
            });
        }
        read.await.inspect(|setup| self.note(id, setup))
    }

    fn get(&self, id: S::Id) -> Option<Arc<S::Setup>> {
        self.held.lock().get(&id)?.0.upgrade()
    }

    fn bytes(&self) -> usize {
        let held = self.held.lock();
        held.values().filter(|(it, _)| it.strong_count() > 0).map(|(_, bytes)| bytes).sum()
    }
}
