//! Checks each snapshot against the fold of the events before it.

use std::collections::HashSet;

use domain::{Game, GameId};
use sea_orm::DatabaseTransaction;
use sea_orm::prelude::async_trait::async_trait;

use super::{Audit, DerivedData};
use crate::eventlog::table::read_unbounded;
use crate::eventlog::{Span, fold, snapshots};
use crate::platform::error::Result;
use crate::platform::store::select;

pub struct SnapshotAudit;

#[async_trait]
impl DerivedData for SnapshotAudit {
    async fn add(
        &mut self,
        db: &DatabaseTransaction,
        games: &[(GameId, Option<Game>)],
        audit: &mut Audit,
    ) -> Result<()> {
        let Some((first, last)) = games.first().zip(games.last()) else { return Ok(()) };
        let sql = "SELECT stream_id FROM snapshots WHERE stream_id BETWEEN $1 AND $2";
        let stored = select::<i64>(db, sql, [first.0.bits().into(), last.0.bits().into()]).await?;
        let stored = HashSet::<_>::from_iter(stored);
        for (id, game) in games {
            let is_wrong = stored.contains(&id.bits()) && !is_true(db, *id, game.as_ref()).await?;
            let long = game
                .as_ref()
                .filter(|it| it.version().0 >= snapshots::EVERY && it.capabilities().unbounded);
            // A missing one only costs time, and boards from before snapshots have none.
            let is_missing = long.is_some() && !stored.contains(&id.bits());
            if audit.mend && (is_wrong || is_missing) {
                snapshots::replace(&audit.store.writes, *id, long).await?;
                audit.mended += 1;
            } else if is_wrong {
                audit.faults.push(format!("game {id}: its snapshot is not what the log gives"));
            }
        }
        Ok(())
    }

    async fn finish(&mut self, _: &DatabaseTransaction, _: &mut Audit) -> Result<()> {
        Ok(())
    }
}

async fn is_true(db: &DatabaseTransaction, id: GameId, game: Option<&Game>) -> Result<bool> {
    let saved = snapshots::read::<Game>(db, id).await?;
    let Some(saved) = game.zip(saved).and_then(|(game, it)| game.resumed(&it)) else {
        return Ok(false);
    };
    let entries =
        read_unbounded::<Game>(db, &[Span::until(id, saved.version())]).await?.swap_remove(0)?;
    Ok(fold(id, None, &entries)? == Some(saved))
}
