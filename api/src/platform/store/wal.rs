//! Empties SQLite's write-ahead log, which keeps pages as they were before text was erased.

use std::sync::atomic::Ordering;

use sea_orm::{DbErr, sqlx};

use super::Store;
use crate::platform::error::Result;

impl Store {
    /// Call it after the commit that erased or replaced something that a player wrote.
    pub fn note_erasure(&self) {
        self.has_erased_text.store(true, Ordering::SeqCst);
    }

    pub async fn purge_erased_text(&self) -> Result<()> {
        if self.is_postgres() || !self.has_erased_text.swap(false, Ordering::SeqCst) {
            return Ok(());
        }
        let is_busy = self.truncate_wal().await;
        if !matches!(is_busy, Ok(false)) {
            self.note_erasure();
        }
        Ok(is_busy.map(drop).map_err(|error| DbErr::Custom(error.to_string()))?)
    }

    /// True if a reader still needs the log. Waiting for that reader would hold up every move.
    async fn truncate_wal(&self) -> sqlx::Result<bool> {
        let pool = self.writes.pool();
        let db = &mut *pool.get_sqlite_connection_pool().acquire().await?;
        sqlx::query("PRAGMA busy_timeout = 20").execute(&mut *db).await?;
        let is_busy =
            sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *db).await;
        sqlx::query("PRAGMA busy_timeout = 5000").execute(db).await?;
        is_busy
    }
}
