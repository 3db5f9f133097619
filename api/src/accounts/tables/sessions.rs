//! The `sessions` table. A token is good while its row exists.

use std::collections::HashSet;

use domain::{PlayerId, Timestamp};
use sea_orm::sea_query::Expr;
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};

use self::session::{Column, Entity, Model};
use super::{player, signing_keys, tokens};
use crate::platform::error::Result;
use crate::platform::store::{IDS_PER_STATEMENT, Store, Transaction, entity};

entity! {
    session "sessions" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub player_id: i64,
        pub expires_at: i64,
        /// The SHA-256 of each secret that a token of this session may carry, end to end. `None`
        /// until `accounts::upgrade` has dealt with a session from before migration 9.
        pub secret_hashes: Option<Vec<u8>>,
        pub user_agent: Option<String>,
        /// A keyed hash of the address that signed in.
        pub address_hash: Option<i64>,
    }
}

pub struct SessionTable(pub Store);

impl SessionTable {
    /// False if the account was banned, deleted or given a new password since `player` was read.
    pub async fn insert_session(&self, session: &Model, player: &player::Model) -> Result<bool> {
        let lock = if self.0.is_postgres() { "FOR SHARE" } else { "" };
        let insert = self.0.sql(
            format!(
                "INSERT INTO sessions (id, player_id, expires_at, secret_hashes, user_agent, address_hash)
                 SELECT $1, id, $2, $5, $6, $7 FROM players
                 WHERE id = $3 AND name IS NOT NULL AND NOT is_banned
                 AND coalesce(password_hash, '') = $4 {lock}"
            ),
            [
                session.id.into(),
                session.expires_at.into(),
                player.id.into(),
                player.password_hash.clone().unwrap_or_default().into(),
                session.secret_hashes.clone().into(),
                session.user_agent.clone().into(),
                session.address_hash.into(),
            ],
        );
        Ok(self.0.writes.execute_raw(insert).await?.rows_affected() == 1)
    }

    pub async fn session(&self, id: i64) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(id).one(&self.0.reads).await?)
    }

    pub async fn extend_session(&self, id: i64, until: Timestamp) -> Result<()> {
        let extend = Entity::update_many().col_expr(Column::ExpiresAt, Expr::value(until.0));
        extend.filter(Column::Id.eq(id)).exec(&self.0.writes).await?;
        Ok(())
    }

    /// In id order.
    pub async fn sessions_without_secret(&self, after: i64, limit: u64) -> Result<Vec<Model>> {
        let sessions =
            Entity::find().filter(Column::SecretHashes.is_null()).filter(Column::Id.gt(after));
        Ok(sessions.order_by_asc(Column::Id).limit(limit).all(&self.0.reads).await?)
    }

    /// With the last of them, the stored keys that could make their tokens are erased.
    pub async fn set_session_secrets(
        &self,
        hashes: Vec<(i64, Vec<u8>)>,
        are_last: bool,
    ) -> Result<()> {
        let db = self.0.writes.begin().await?;
        let mut changed = 0;
        for (id, hashes) in hashes {
            let set = Entity::update_many().col_expr(Column::SecretHashes, Expr::value(hashes));
            changed += set
                .filter(Column::Id.eq(id))
                .filter(Column::SecretHashes.is_null())
                .exec(&db)
                .await?
                .rows_affected;
        }
        if are_last && changed > 0 {
            signing_keys::erase_and_replace(&db).await?;
        }
        Ok(db.commit().await?)
    }

    /// Those of these sessions that are still good.
    pub async fn live_sessions(&self, ids: &[i64], now: Timestamp) -> Result<HashSet<i64>> {
        let mut live = HashSet::new();
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
            let rows = rows.filter(Column::ExpiresAt.gt(now.0)).all(&self.0.reads).await?;
            live.extend(rows.iter().map(|session| session.id));
        }
        Ok(live)
    }

    pub async fn delete_session(&self, id: i64) -> Result<()> {
        Entity::delete_by_id(id).exec(&self.0.writes).await?;
        Ok(())
    }

    /// Ends the player's sessions, and revokes their API tokens.
    pub async fn delete_credentials_of(&self, player: PlayerId, except: Option<i64>) -> Result<()> {
        let transaction = self.0.writes.begin().await?;
        self.delete_credentials_in(&transaction, player, except).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn delete_credentials_in(
        &self,
        db: &Transaction,
        player: PlayerId,
        except: Option<i64>,
    ) -> Result<()> {
        Entity::delete_many()
            .filter(Column::PlayerId.eq(player.bits()))
            .apply_if(except, |sessions, kept| sessions.filter(Column::Id.ne(kept)))
            .exec(db)
            .await?;
        Ok(tokens::delete_all(db, player).await?)
    }

    pub async fn delete_expired_sessions(&self, now: Timestamp) -> Result<()> {
        Entity::delete_many().filter(Column::ExpiresAt.lte(now.0)).exec(&self.0.writes).await?;
        Ok(())
    }
}
