//! A game as its log has made it, with the idempotency keys that were used in it.

use std::collections::HashMap;
use std::sync::Arc;

use domain::{Game, Misfit};

use crate::store::{Entry, LAST_EARLY, Receipt};

pub(super) struct Fold {
    pub game: Arc<Game>,
    /// The hash of the command that each key was used for. A stream may have no end, so those after
    /// [`LAST_EARLY`] are left to the database.
    receipts: HashMap<[u8; 16], [u8; 16]>,
}

impl Fold {
    /// From the start of a stream.
    pub fn new(entries: &[Entry]) -> Result<Self, Misfit> {
        let game = Arc::new(Game::fold(entries.iter().map(|entry| &entry.recorded))?);
        Ok(Self { game, receipts: entries.iter().filter_map(early_receipt).collect() })
    }

    pub fn add(&mut self, entry: &Entry) -> Result<(), Misfit> {
        Arc::make_mut(&mut self.game).evolve(&entry.recorded)?;
        self.receipts.extend(early_receipt(entry));
        Ok(())
    }

    /// The early receipt with the same key.
    pub fn receipt_like(&self, Receipt { key, .. }: Receipt) -> Option<Receipt> {
        Some(Receipt { key, command: *self.receipts.get(&key)? })
    }
}

fn early_receipt(entry: &Entry) -> Option<([u8; 16], [u8; 16])> {
    entry.receipt.filter(|_| entry.recorded.version <= LAST_EARLY).map(|it| (it.key, it.command))
}
