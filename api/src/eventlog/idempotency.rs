//! Idempotency keys, which make a command safe to send again.

use std::sync::Arc;

use domain::{PlayerId, Version, reasons, text};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::table::id_column;
use super::{Cached, Log, State};
use crate::platform::error::Result;
use crate::platform::limits;
use crate::platform::store::select;

/// The records of events up to this one are kept in the cache. A stream may have no end, so later
/// ones are found through a partial index, such as `events_late_receipts`.
pub(super) const LAST_CACHED: Version = Version(2_000);

/// Shows that a command was executed under a key. It is stored in the column `receipt`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdempotencyRecord {
    /// A hash of the player and the key.
    pub key: [u8; 16],
    /// A hash of the command.
    pub command: [u8; 16],
}

impl IdempotencyRecord {
    pub fn new(
        player: PlayerId,
        key: Option<&str>,
        command: &impl Serialize,
    ) -> Result<Option<Self>> {
        let Some(key) = key else { return Ok(None) };
        text::check_line(key, limits::IDEMPOTENCY_KEY_CHARS)
            .map_err(|refusal| refusal.within("idempotencyKey"))?;
        Ok(Some(Self { key: hash(&(player, key)), command: hash(command) }))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (key, command) = bytes.split_first_chunk()?;
        Some(Self { key: *key, command: command.try_into().ok()? })
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        [self.key, self.command].concat()
    }
}

/// Whether the command has been executed already. Refuses a key that served another command.
pub fn is_repeat(
    sent: Option<IdempotencyRecord>,
    stored: Option<IdempotencyRecord>,
) -> Result<bool> {
    reasons::KEY_REUSED
        .when(stored.is_some() && stored != sent)
        .map_err(|refusal| refusal.within("idempotencyKey"))?;
    Ok(stored.is_some())
}

impl<S: State> Log<S> {
    /// A stream's state, with the record that it holds under the same key as `sent`.
    pub async fn state_and_record(
        &self,
        stream: &Cached<S>,
        sent: Option<IdempotencyRecord>,
    ) -> Result<(Arc<S>, Option<IdempotencyRecord>)> {
        let (state, cached) = {
            let fold = stream.fold.lock();
            (fold.state.clone(), sent.and_then(|sent| fold.record_with_key(sent.key)))
        };
        let Some(sent) = sent.filter(|_| cached.is_none() && state.head().version > LAST_CACHED)
        else {
            return Ok((state, cached));
        };
        // The log is read second, so it has at least the events of `state`. Without the `+ 0`,
        // stale statistics make the planner walk the stream by its primary key.
        let sql = format!(
            "SELECT receipt FROM {} WHERE {} + 0 = $1 AND substr(receipt, 1, 16) = $2
             AND version > {LAST_CACHED} AND receipt IS NOT NULL",
            S::TABLE.table,
            id_column::<S>()
        );
        let values = [S::id_bits(stream.id).into(), sent.key.to_vec().into()];
        let found = Box::pin(select::<Vec<u8>>(&self.platform.store.reads, &sql, values)).await?;
        Ok((state, found.first().and_then(|bytes| IdempotencyRecord::from_bytes(bytes))))
    }
}

fn hash(value: &impl Serialize) -> [u8; 16] {
    let digest = Sha256::digest(serde_json::to_vec(value).expect("a command is plain data"));
    std::array::from_fn(|index| digest[index])
}
