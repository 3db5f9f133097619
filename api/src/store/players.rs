//! The `players` and `avatars` tables.

use std::collections::HashMap;

use domain::{PlayerId, Timestamp};
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    QuerySelect, Set,
};

use super::entities::player::{ActiveModel, Column, Entity, Model};
use super::entities::{avatar, block, message, report, seek, session};
use super::{IDS_PER_STATEMENT, Store, tokens, unless_duplicate};
use crate::error::Result;

impl Model {
    pub const fn player_id(&self) -> PlayerId {
        PlayerId::from_bits(self.id)
    }

    pub const fn is_deleted(&self) -> bool {
        self.name.is_none()
    }

    /// Deleted or banned, so that nobody should wait for them.
    pub const fn is_gone(&self) -> bool {
        self.is_deleted() || self.is_banned
    }
}

impl Store {
    pub async fn player(&self, id: PlayerId) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(id.bits()).one(&self.reads).await?)
    }

    pub async fn player_named(&self, name_key: &str) -> Result<Option<Model>> {
        // PostgreSQL cannot even compare text with a NUL in it, and no name has one.
        if name_key.contains('\0') {
            return Ok(None);
        }
        Ok(Entity::find().filter(Column::NameKey.eq(name_key)).one(&self.reads).await?)
    }

    pub async fn players(&self, ids: &[PlayerId]) -> Result<HashMap<PlayerId, Model>> {
        let mut players = HashMap::new();
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(Column::Id.is_in(ids.iter().map(|id| id.bits())));
            players
                .extend(rows.all(&self.reads).await?.into_iter().map(|row| (row.player_id(), row)));
        }
        Ok(players)
    }

    /// In id order, without deleted accounts.
    pub async fn players_after(&self, after: i64, limit: u64) -> Result<Vec<Model>> {
        let players =
            Entity::find().filter(Column::Id.gt(after)).filter(Column::Name.is_not_null());
        Ok(players.order_by_asc(Column::Id).limit(limit).all(&self.reads).await?)
    }

    /// False when the name is taken.
    pub async fn insert_player(&self, player: Model) -> Result<bool> {
        let insert = Entity::insert(player.into_active_model());
        unless_duplicate(insert.exec_without_returning(&self.writes).await)
    }

    /// Stores the fields that are set, unless the account is deleted. False when the name is taken.
    pub async fn update_player(&self, id: PlayerId, changes: ActiveModel) -> Result<bool> {
        unless_duplicate(update(id, changes).exec(&self.writes).await)
    }

    pub async fn mark_active(&self, ids: &[PlayerId], now: Timestamp) -> Result<()> {
        for ids in ids.chunks(IDS_PER_STATEMENT) {
            Entity::update_many()
                .col_expr(Column::LastActiveAt, Expr::value(now.0))
                .filter(Column::Id.is_in(ids.iter().map(|id| id.bits())))
                .exec(&self.writes)
                .await?;
        }
        Ok(())
    }

    pub async fn avatar(&self, player: PlayerId) -> Result<Option<Vec<u8>>> {
        let avatar = avatar::Entity::find_by_id(player.bits()).one(&self.reads).await?;
        Ok(avatar.map(|avatar| avatar.png))
    }

    /// `None` goes back to the generated avatar.
    pub async fn set_avatar(
        &self,
        player: PlayerId,
        png: Option<Vec<u8>>,
        now: Timestamp,
    ) -> Result<()> {
        let transaction = self.writes.begin().await?;
        let version =
            ActiveModel { avatar_version: Set(png.as_ref().map(|_| now.0)), ..Default::default() };
        let exists = update(player, version).exec(&transaction).await?.rows_affected > 0;
        match png.filter(|_| exists) {
            Some(png) => {
                let replace = OnConflict::column(avatar::Column::PlayerId)
                    .update_column(avatar::Column::Png)
                    .to_owned();
                let row = avatar::Model { player_id: player.bits(), png }.into_active_model();
                avatar::Entity::insert(row)
                    .on_conflict(replace)
                    .exec_without_returning(&transaction)
                    .await?;
            }
            None => _ = avatar::Entity::delete_by_id(player.bits()).exec(&transaction).await?,
        }
        Ok(transaction.commit().await?)
    }

    /// Erases everything about a player but the id that the log and the ledger know them by, and
    /// notes in `erasures` that the log may still hold names which they gave.
    pub async fn erase_player(&self, player: PlayerId) -> Result<()> {
        self.erase_messages_by(player).await?;
        let (id, db) = (player.bits(), self.writes.begin().await?);
        let blank = ActiveModel {
            name: Set(None),
            name_key: Set(None),
            name_skeleton: Set(None),
            password_hash: Set(None),
            is_moderator: Set(false),
            avatar_version: Set(None),
            ..Default::default()
        };
        update(player, blank).exec(&db).await?;
        // Any that were sent meanwhile. The rows stay, because each room counts its revisions by them.
        message::Entity::update_many()
            .set(message::ActiveModel { author: Set(None), text: Set(None), ..Default::default() })
            .filter(message::Column::Author.eq(id))
            .exec(&db)
            .await?;
        // An open report is about someone else, so it stays until a moderator closes it.
        let closed = report::Column::Reporter.eq(id).and(report::Column::IsOpen.eq(false));
        let reports = closed.or(report::Column::Subject.eq(id));
        report::Entity::delete_many().filter(reports).exec(&db).await?;
        let blocks = block::Column::Blocker.eq(id).or(block::Column::Blocked.eq(id));
        block::Entity::delete_many().filter(blocks).exec(&db).await?;
        session::Entity::delete_many().filter(session::Column::PlayerId.eq(id)).exec(&db).await?;
        tokens::delete_all(&db, player).await?;
        seek::Entity::delete_by_id(id).exec(&db).await?;
        avatar::Entity::delete_by_id(id).exec(&db).await?;
        db.execute_raw(
            self.sql("INSERT INTO erasures VALUES ($1) ON CONFLICT DO NOTHING", [id.into()]),
        )
        .await?;
        Ok(db.commit().await?)
    }
}

fn update(id: PlayerId, changes: ActiveModel) -> sea_orm::UpdateMany<Entity> {
    Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(id.bits()))
        .filter(Column::Name.is_not_null())
}
