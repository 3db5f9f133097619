//! What the log keeps of an idempotency key.

use domain::{GameId, Version};
use sea_orm::ConnectionTrait;

use super::Store;
use crate::error::Result;

/// The index `events_late_receipts` holds the receipts of the events after this one.
pub const LAST_EARLY: Version = Version(2_000);

/// Proof that a command was carried out under an idempotency key. It holds only hashes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Receipt {
    /// Of the player and the key.
    pub key: [u8; 16],
    pub command: [u8; 16],
}

impl Receipt {
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (key, command) = bytes.split_first_chunk()?;
        Some(Self { key: *key, command: command.try_into().ok()? })
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        [self.key, self.command].concat()
    }
}

impl Store {
    /// The receipt with the same key, among the game's events after [`LAST_EARLY`].
    pub async fn late_receipt_like(&self, game: GameId, like: Receipt) -> Result<Option<Receipt>> {
        // With a bare `game_id`, stale statistics make the planner walk the stream by its primary key.
        let sql = format!(
            "SELECT receipt FROM events WHERE game_id + 0 = $1 AND substr(receipt, 1, 16) = $2
             AND version > {LAST_EARLY} AND receipt IS NOT NULL"
        );
        let select = self.sql(&sql, [game.bits().into(), like.key.to_vec().into()]);
        let Some(row) = self.reads.query_one_raw(select).await? else { return Ok(None) };
        Ok(Receipt::from_bytes(&row.try_get_by_index::<Vec<u8>>(0)?))
    }
}
