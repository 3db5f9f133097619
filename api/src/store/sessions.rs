//! The `sessions` table. A token is good while its row exists.

use std::collections::HashSet;

use domain::{PlayerId, Timestamp};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryTrait};

use super::entities::player;
use super::entities::session::{Column, Entity, Model};
use super::{IDS_PER_STATEMENT, Store, tokens};
use crate::error::Result;

impl Store {
    /// False if the account was banned, deleted or given a new password since `player` was read.
    pub async fn insert_session(&self, session: &Model, player: &player::Model) -> Result<bool> {
        let lock = if self.is_postgres() { "FOR SHARE" } else { "" };
        let insert = self.sql(
            format!(
                "INSERT INTO sessions (id, player_id, expires_at) SELECT $1, id, $2 FROM players
                 WHERE id = $3 AND name IS NOT NULL AND NOT is_banned
                 AND coalesce(password_hash, '') = $4 {lock}"
            ),
            [
                session.id.into(),
                session.expires_at.into(),
                player.id.into(),
                player.password_hash.clone().unwrap_or_default().into(),
            ],
        );
        Ok(self.writes.execute_raw(insert).await?.rows_affected() == 1)
    }

    pub async fn is_session_of(&self, id: i64, player: PlayerId, now: Timestamp) -> Result<bool> {
        let row = Entity::find_by_id(id).one(&self.reads).await?;
        Ok(row.is_some_and(|row| row.player_id == player.bits() && row.expires_at > now.0))
    }

    /// Those of these sessions that are still good.
    pub async fn live_sessions(&self, ids: &[i64], now: Timestamp) -> Result<HashSet<i64>> {
        let mut live = HashSet::new();
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
            let rows = rows.filter(Column::ExpiresAt.gt(now.0)).all(&self.reads).await?;
            live.extend(rows.iter().map(|session| session.id));
        }
        Ok(live)
    }

    pub async fn delete_session(&self, id: i64) -> Result<()> {
        Entity::delete_by_id(id).exec(&self.writes).await?;
        Ok(())
    }

    /// Ends the player's sessions, and revokes their API tokens.
    pub async fn delete_credentials_of(&self, player: PlayerId, except: Option<i64>) -> Result<()> {
        let transaction = self.writes.begin().await?;
        Entity::delete_many()
            .filter(Column::PlayerId.eq(player.bits()))
            .apply_if(except, |sessions, kept| sessions.filter(Column::Id.ne(kept)))
            .exec(&transaction)
            .await?;
        tokens::delete_all(&transaction, player).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn delete_expired_sessions(&self, now: Timestamp) -> Result<()> {
        Entity::delete_many().filter(Column::ExpiresAt.lte(now.0)).exec(&self.writes).await?;
        Ok(())
    }
}
