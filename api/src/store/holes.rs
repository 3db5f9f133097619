//! Mends a stream with a hole in it. The events after the hole were decided from one that is lost,
//! so they move to `stranded_events`, and the game goes on from the last event before it.

use domain::{Event, Game, GameId, Version};
use sea_orm::{ConnectionTrait, EntityTrait, IntoActiveModel};

use super::entities::{event, game};
use super::{Entry, Span, Store, before_hole, summaries, unless_duplicate};
use crate::error::{Error, Result};

impl Store {
    /// Does nothing to a stream without a hole, or one that another node is mending.
    pub async fn close_hole(&self, id: GameId) -> Result<()> {
        let whole = [Span::after(id, Version::NONE)];
        let mut entries = self.read_spans_whole(&whole).await?.swap_remove(0)?;
        let stranded = entries.split_off(before_hole(Version::NONE, &entries));
        if stranded.is_empty() {
            return Ok(());
        }
        let fold = || Game::fold(entries.iter().map(|entry| &entry.recorded));
        let game = (!entries.is_empty()).then(fold).transpose();
        let mut game = game.map_err(|misfit| Error::unreadable(id, misfit))?;

        let db = self.writes.begin().await?;
        for entry in &stranded {
            let event::Model { game_id, version, at, receipt, data } = entry.to_row(id);
            let insert = "INSERT INTO stranded_events VALUES ($1, $2, $3, $4, $5)";
            let values = [game_id.into(), version.into(), at.into(), receipt.into(), data.into()];
            if !unless_duplicate(db.execute_raw(self.sql(insert, values)).await)? {
                return Ok(db.rollback().await?);
            }
            event::Entity::delete_by_id((game_id, version)).exec(&db).await?;
        }
        for ending in
            game.iter_mut().flat_map(|game| keep_ending(game, &stranded)).collect::<Vec<_>>()
        {
            event::Entity::insert(ending.to_row(id).into_active_model())
                .exec_without_returning(&db)
                .await?;
        }
        summaries::replace(&db, id, game.map(|game| game::Model::of(id, &game))).await?;
        db.commit().await?;
        let (last, count) = (entries.len(), stranded.len());
        tracing::error!(
            "game {id} had a hole after event {last}. The {count} events after it are now in stranded_events"
        );
        Ok(())
    }

    /// Each game that had a hole, with the number of events that lay after it.
    pub async fn stranded_events(&self) -> Result<Vec<(GameId, i64)>> {
        let select =
            "SELECT game_id, count(*) FROM stranded_events GROUP BY game_id ORDER BY game_id";
        let rows = self.reads.query_all_raw(self.sql(select, [])).await?;
        let count = |(id, count)| (GameId::from_bits(id), count);
        rows.iter().map(|row| Ok(count(row.try_get_many_by_index()?))).collect()
    }
}

/// A result has already moved ratings and records, and a rematch is a game of its own, so both stay.
fn keep_ending(game: &mut Game, stranded: &[Entry]) -> Vec<Entry> {
    let is_ending = |entry: &&Entry| {
        matches!(entry.recorded.event, Event::GameFinished { .. } | Event::RematchAgreed { .. })
    };
    let renumber = |mut entry: Entry| {
        entry.recorded.version = game.version().next();
        game.evolve(&entry.recorded).is_ok().then_some(entry)
    };
    stranded.iter().filter(is_ending).cloned().filter_map(renumber).collect()
}
