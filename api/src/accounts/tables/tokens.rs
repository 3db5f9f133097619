//! The `api_tokens` table. A token is good while its row exists.

use domain::{PlayerId, Timestamp};
use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, ConnectionTrait, DbErr, EntityTrait, QueryFilter, QueryOrder};

use self::api_token::{Column, Entity, Model};
use crate::platform::error::Result;
use crate::platform::store::{IDS_PER_STATEMENT, Store, entity};

entity! {
    api_token "api_tokens" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i64,
        pub player_id: i64,
        pub name: String,
        /// The SHA-256 of the secret.
        pub hash: Vec<u8>,
        pub scopes: i32,
        pub created_at: i64,
        pub last_used_at: Option<i64>,
    }
}

/// Call it after deleting the player's sessions, so that none of them can still add a token.
pub(super) async fn delete_all(db: &impl ConnectionTrait, player: PlayerId) -> Result<(), DbErr> {
    Entity::delete_many().filter(Column::PlayerId.eq(player.bits())).exec(db).await.map(drop)
}

pub struct TokenTable(pub Store);

impl TokenTable {
    /// False if the session that asks for it has ended, as by a ban or a new password.
    pub async fn insert_token(&self, token: &Model, session: i64) -> Result<bool> {
        let lock = if self.0.is_postgres() { "FOR SHARE" } else { "" };
        let insert = self.0.sql(
            format!(
                "INSERT INTO api_tokens (id, player_id, name, hash, scopes, created_at)
                 SELECT $1, player_id, $2, $3, $4, $5 FROM sessions WHERE id = $6 {lock}"
            ),
            [
                token.id.into(),
                token.name.clone().into(),
                token.hash.clone().into(),
                token.scopes.into(),
                token.created_at.into(),
                session.into(),
            ],
        );
        Ok(self.0.writes.execute_raw(insert).await?.rows_affected() == 1)
    }

    pub async fn token_with_hash(&self, hash: &[u8]) -> Result<Option<Model>> {
        Ok(Entity::find().filter(Column::Hash.eq(hash)).one(&self.0.reads).await?)
    }

    pub async fn tokens(&self, ids: &[i64]) -> Result<Vec<Model>> {
        let mut tokens = Vec::new();
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
            tokens.extend(rows.all(&self.0.reads).await?);
        }
        Ok(tokens)
    }

    /// Newest first.
    pub async fn tokens_of(&self, player: PlayerId) -> Result<Vec<Model>> {
        let tokens = Entity::find().filter(Column::PlayerId.eq(player.bits()));
        Ok(tokens.order_by_desc(Column::CreatedAt).all(&self.0.reads).await?)
    }

    pub async fn mark_tokens_used(&self, ids: &[i64], now: Timestamp) -> Result<()> {
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            Entity::update_many()
                .col_expr(Column::LastUsedAt, Expr::value(now.0))
                .filter(Column::Id.is_in(ids.iter().copied()))
                .exec(&self.0.writes)
                .await?;
        }
        Ok(())
    }

    /// False when the player has no such token.
    pub async fn delete_token(&self, player: PlayerId, id: i64) -> Result<bool> {
        let delete = Entity::delete_many()
            .filter(Column::Id.eq(id))
            .filter(Column::PlayerId.eq(player.bits()));
        Ok(delete.exec(&self.0.writes).await?.rows_affected == 1)
    }
}
