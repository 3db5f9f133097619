//! The `snapshots` table: a recent state of each long stream. It is derived from the log, and one
//! that is missing or does not fit is passed over.

use sea_orm::ConnectionTrait;

use super::{Entry, Log, Span, State};
use crate::platform::error::Result;
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{bulk, execute, select};

/// A snapshot is stored with every event whose version is a multiple of this.
pub const EVERY: i32 = 2_048;

const UPSERT: &Insert = &Insert {
    table: "snapshots",
    columns: "stream_id, data",
    select: "column1, column2",
    rest: "ON CONFLICT (stream_id) DO UPDATE SET data = excluded.data",
    is_first: false,
};

/// `None` for a kind of stream that has no snapshots.
pub(super) fn row<S: State>(id: S::Id, state: &S) -> Option<Row> {
    Some(Row(UPSERT, vec![S::id_bits(id).into(), state.snapshot()?.into()]))
}

pub async fn read<S: State>(db: &impl ConnectionTrait, id: S::Id) -> Result<Option<String>> {
    let sql = "SELECT data FROM snapshots WHERE stream_id = $1";
    Ok(select(db, sql, [S::id_bits(id).into()]).await?.pop())
}

/// Stores the snapshot of `state`, or without one removes the stream's.
pub async fn replace<S: State>(
    db: &impl ConnectionTrait,
    id: S::Id,
    state: Option<&S>,
) -> Result<()> {
    execute(db, "DELETE FROM snapshots WHERE stream_id = $1", [S::id_bits(id).into()]).await?;
    let row = state.and_then(|state| row(id, state));
    for statement in bulk::statements(db.get_database_backend(), row.iter()) {
        db.execute_raw(statement).await?;
    }
    Ok(())
}

impl<S: State> Log<S> {
    /// The state in the stream's snapshot and the page that follows it, if that is ahead of `state`
    /// and the log still has the event that it was taken at.
    pub(super) async fn skip_ahead(
        &self,
        id: S::Id,
        state: &S,
    ) -> Result<Option<(S, Vec<Entry<S>>)>> {
        let saved = read::<S>(&self.platform.store.reads, id).await?;
        let later = saved.and_then(|it| state.resumed(&it));
        let Some(later) = later.filter(|it| it.head().version > state.head().version) else {
            return Ok(None);
        };
        let mut page =
            self.read_span(Span::starting_at(id, later.head().version).first_page()).await?;
        Ok(later.head().is_continued_by(&page).then(|| (later, page.split_off(1))))
    }
}
