//! The marking boards with many ships that are in memory. Each can take megabytes, and a page can
//! list a hundred, so all who hold one share a copy, and the node holds only so many.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use domain::{GameId, Rules, Settings};
use parking_lot::Mutex;

use crate::error::{Error, Result};
use crate::limits::{LARGE_BOARDS_PER_NODE, MIB};

/// A first event with more text than this is read by itself.
pub const LARGE_TEXT: i32 = 16 << 10;

/// About how many bytes of memory these rules take.
pub fn footprint(rules: &Rules) -> usize {
    let Rules::Marking(rules) = rules else { return 0 };
    rules.ships().iter().map(|ship| 100 + ship.name.len() + 40 * ship.cells.len()).sum()
}

#[derive(Default)]
pub struct LargeBoards {
    held: Mutex<HashMap<GameId, (Weak<Settings>, usize)>>,
    /// One is read at a time, so that those who wait for the same one find it here.
    reading: tokio::sync::Mutex<()>,
}

impl LargeBoards {
    /// Counts the board for as long as anyone holds these settings.
    pub fn note(&self, id: GameId, settings: &Arc<Settings>) {
        let bytes = footprint(&settings.rules);
        if bytes > LARGE_TEXT as usize {
            let mut held = self.held.lock();
            held.retain(|_, (settings, _)| settings.strong_count() > 0);
            held.insert(id, (Arc::downgrade(settings), bytes));
        }
    }

    /// For a board whose first event has been rewritten.
    pub fn forget(&self, id: GameId) {
        self.held.lock().remove(&id);
    }

    pub(super) async fn get_or_read(
        &self,
        id: GameId,
        read: impl Future<Output = Result<Arc<Settings>>>,
    ) -> Result<Arc<Settings>> {
        if let Some(settings) = self.get(id) {
            return Ok(settings);
        }
        let _turn = self.reading.lock().await;
        if let Some(settings) = self.get(id) {
            return Ok(settings);
        }
        if self.bytes() >= LARGE_BOARDS_PER_NODE {
            return Err(Error::RateLimited {
                what: "large marking boards in use",
                limit: format!("{} MiB for one node", LARGE_BOARDS_PER_NODE / MIB),
                retry_after: Duration::ZERO,
            });
        }
        read.await.inspect(|settings| self.note(id, settings))
    }

    fn get(&self, id: GameId) -> Option<Arc<Settings>> {
        self.held.lock().get(&id)?.0.upgrade()
    }

    fn bytes(&self) -> usize {
        let held = self.held.lock();
        held.values().filter(|(it, _)| it.strong_count() > 0).map(|(_, bytes)| bytes).sum()
    }
}
