//! Counts the log's games again, and compares that with the tallies as of the same instant.

use domain::{Game, Version};
use sea_orm::{AccessMode, IsolationLevel, TransactionTrait};

use super::{Span, Store, Tallies, log};
use crate::error::Result;

const BATCH: u64 = 500;

impl Store {
    /// What would have to be added to the tallies for them to match the log. An unreadable stream
    /// counts for nothing.
    pub async fn missing_tallies(&self) -> Result<Tallies> {
        let pool = self.reads.pool();
        // A transaction of SQLite's is a snapshot already.
        let snapshot = match self.is_postgres() {
            true => {
                pool.begin_with_config(
                    Some(IsolationLevel::RepeatableRead),
                    Some(AccessMode::ReadOnly),
                )
                .await?
            }
            false => pool.begin().await?,
        };
        let (mut tallies, mut after) = (Tallies::default(), -1);
        loop {
            let ids = log::game_ids_after(&snapshot, after, BATCH).await?;
            let Some(last) = ids.last() else { break };
            after = last.bits();
            let spans: Vec<_> = ids.iter().map(|&id| Span::after(id, Version::NONE)).collect();
            for entries in log::read_spans(&snapshot, &spans).await?.into_iter().flatten() {
                if let Ok(game) = Game::fold(entries.iter().map(|entry| &entry.recorded)) {
                    tallies.count(&game);
                }
            }
        }
        tallies.subtract_stored(&snapshot).await?;
        Ok(tallies)
    }
}
