//! Mends a stream with a hole in it. The events after the hole were decided from one that is lost,
//! so they move to `stranded_events`, and the game goes on from the last event before it.

use domain::{Event, Game, GameId, Version};
use sea_orm::ConnectionTrait;

use super::summaries::{self, summary};
use crate::eventlog::table::{before_hole, read_unbounded};
use crate::eventlog::{Entry, Span, fold};
use crate::platform::error::Result;
use crate::platform::store::{Store, bulk, execute, unless_duplicate};

/// Does nothing to a stream without a hole, or one that another node is mending.
pub(super) async fn close_hole(store: &Store, id: GameId) -> Result<()> {
    let mut entries =
        read_unbounded::<Game>(&store.reads, &[Span::whole(id)]).await?.swap_remove(0)?;
    let stranded = entries.split_off(before_hole(Version::NONE, &entries));
    let Some(first) = stranded.first() else { return Ok(()) };
    let mut game = fold(id, None, &entries)?;

    let db = store.writes.begin().await?;
    let (first, last) = (first.recorded.version.0, stranded[stranded.len() - 1].recorded.version.0);
    let rows = "FROM events WHERE game_id = $1 AND version BETWEEN $2 AND $3";
    let values = [id.bits().into(), first.into(), last.into()];
    let copy =
        format!("INSERT INTO stranded_events SELECT game_id, version, at, receipt, data {rows}");
    // Another node's repair shows as a duplicate, or as a different number of rows.
    if !unless_duplicate(execute(&db, &copy, values.clone()).await)?
        || execute(&db, &format!("DELETE {rows}"), values).await? != stranded.len() as u64
    {
        return Ok(db.rollback().await?);
    }
    let endings = game.iter_mut().flat_map(|game| keep_ending(game, &stranded));
    let endings: Vec<_> = endings.map(|entry| entry.to_row(id, None)).collect();
    for statement in bulk::statements(db.get_database_backend(), endings.iter()) {
        db.execute_raw(statement).await?;
    }
    summaries::replace(&db, id, game.map(|game| summary::Model::of(id, &game))).await?;
    db.commit().await?;
    let (last, count) = (entries.len(), stranded.len());
    tracing::error!(
        "game {id} had a hole after event {last}. The {count} events after it are now in stranded_events"
    );
    Ok(())
}

/// A result has already moved ratings and records, and a rematch is a game of its own, so both stay.
fn keep_ending(game: &mut Game, stranded: &[Entry<Game>]) -> Vec<Entry<Game>> {
    let is_ending = |entry: &&Entry<Game>| {
        matches!(entry.recorded.event, Event::GameFinished { .. } | Event::RematchAgreed { .. })
    };
    let renumber = |mut entry: Entry<Game>| {
        entry.recorded.version = game.version().next();
        game.evolve(&entry.recorded).is_ok().then_some(entry)
    };
    stranded.iter().filter(is_ending).cloned().filter_map(renumber).collect()
}
