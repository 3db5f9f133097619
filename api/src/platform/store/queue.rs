//! Tables of work that any node may do, with the time at which each row is next due.

use domain::{Millis, Timestamp};
use sea_orm::{DbErr, TryGetableMany};

use super::{Store, select};

const BATCH: usize = 100;

impl Store {
    /// Postpones the rows of `table` that are due by `claim`, and returns their `columns`. If this
    /// node does not finish with one by then, another takes it.
    pub async fn claim_due<T: TryGetableMany>(
        &self,
        table: &str,
        columns: &str,
        now: Timestamp,
        claim: Millis,
    ) -> Result<Vec<T>, DbErr> {
        let due = format!("SELECT id FROM {table} WHERE due_at <= $1 ORDER BY due_at LIMIT");
        // An idle poll leaves the connection for writing to the moves.
        if select::<i64>(&self.reads, &format!("{due} 1"), [now.0.into()]).await?.is_empty() {
            return Ok(Vec::new());
        }
        let lock = if self.is_postgres() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let update = format!(
            "UPDATE {table} SET due_at = $1 + {claim} WHERE id IN ({due} {BATCH} {lock}) RETURNING {columns}"
        );
        select(&self.writes, &update, [now.0.into()]).await
    }
}
