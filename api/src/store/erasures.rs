//! The `erasures` table, of deleted players whose names may still be in the log, and the statements
//! that take erased text off the disk.

use domain::{GameId, PlayerId};
use sea_orm::{ConnectionTrait, DbErr, EntityTrait, Set, Statement, Value, sqlx};

use super::entities::event;
use super::{Entry, Store};
use crate::error::Result;

/// The database allows this only once `NamesErased` has been appended to the stream.
pub(super) async fn rewrite(
    db: &impl ConnectionTrait,
    game: GameId,
    entries: &[Entry],
) -> Result<(), DbErr> {
    for entry in entries {
        let event::Model { game_id, version, data, .. } = entry.to_row(game);
        let row = event::ActiveModel {
            game_id: Set(game_id),
            version: Set(version),
            data: Set(data),
            ..Default::default()
        };
        event::Entity::update(row).exec(db).await?;
    }
    let delete = "DELETE FROM stranded_events WHERE game_id = $1 AND data LIKE '%\"name\"%'";
    let delete =
        Statement::from_sql_and_values(db.get_database_backend(), delete, [game.bits().into()]);
    db.execute_raw(delete).await.map(drop)
}

impl Store {
    pub async fn pending_erasures(&self) -> Result<Vec<PlayerId>> {
        self.ids("SELECT player_id FROM erasures LIMIT 100", [], PlayerId::from_bits).await
    }

    pub async fn finish_erasure(&self, player: PlayerId) -> Result<()> {
        let delete = self.sql("DELETE FROM erasures WHERE player_id = $1", [player.bits().into()]);
        self.writes.execute_raw(delete).await?;
        Ok(())
    }

    /// The games in which a player sits.
    pub async fn games_seating(&self, player: PlayerId) -> Result<Vec<GameId>> {
        let select = "SELECT id FROM games WHERE first_player = $1 OR second_player = $1";
        self.ids(select, [player.bits().into()], GameId::from_bits).await
    }

    pub async fn games_created_by(&self, player: PlayerId) -> Result<Vec<GameId>> {
        // The last part is worded as the index `games_left_by_creator` is.
        let select = "SELECT id FROM games WHERE first_player = $1 AND creator = $1
            UNION ALL SELECT id FROM games WHERE second_player = $1 AND creator = $1
            UNION ALL SELECT id FROM games WHERE creator = $1
                AND coalesce(first_player, -1) <> creator AND coalesce(second_player, -1) <> creator";
        self.ids(select, [player.bits().into()], GameId::from_bits).await
    }

    /// The duels in which a player has placed a fleet, those that they then left included.
    pub async fn duels_of(&self, player: PlayerId) -> Result<Vec<GameId>> {
        // Worded as the index `events_fleet_owners` is. It cuts the owner out of the event's JSON.
        let select = "SELECT game_id FROM events WHERE substr(data, 3, 11) = 'FleetPlaced'
            AND substr(replace(data, 'Second', 'First'), 41, 12) = $1";
        self.ids(select, [player.to_string().into()], GameId::from_bits).await
    }

    /// Empties SQLite's write-ahead log, which keeps pages as they were before an erasure. False
    /// while a reader still needs them: waiting for it would hold up every move.
    pub async fn truncate_wal(&self) -> Result<bool> {
        if self.is_postgres() {
            return Ok(true);
        }
        let pool = self.writes.pool();
        let checkpoint = async {
            let db = &mut *pool.get_sqlite_connection_pool().acquire().await?;
            sqlx::query("PRAGMA busy_timeout = 20").execute(&mut *db).await?;
            let busy =
                sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *db).await;
            sqlx::query("PRAGMA busy_timeout = 5000").execute(db).await?;
            busy.map(|is_busy: bool| !is_busy)
        };
        Ok(checkpoint.await.map_err(|error| DbErr::Custom(error.to_string()))?)
    }

    async fn ids<T, const N: usize>(
        &self,
        select: &str,
        values: [Value; N],
        id: fn(i64) -> T,
    ) -> Result<Vec<T>> {
        let rows = self.reads.query_all_raw(self.sql(select, values)).await?;
        rows.iter().map(|row| Ok(id(row.try_get_by_index(0)?))).collect()
    }
}
