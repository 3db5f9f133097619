//! The `seeks` table: the queue for quick pairing.

use domain::{GameId, PlayerId};
use sea_orm::sea_query::{Expr, OnConflict};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DbErr, EntityTrait, IntoActiveModel, Iterable, QueryFilter,
    QueryOrder,
};

use super::Store;
use super::entities::seek::{Column, Entity, Model};
use crate::error::Result;

impl Model {
    pub const fn player(&self) -> PlayerId {
        PlayerId::from_bits(self.player_id)
    }
}

/// Fails with `RecordNotUpdated` when either seek was cancelled, replaced or paired meanwhile.
pub(super) async fn claim(
    db: &impl ConnectionTrait,
    game: GameId,
    seeks: [i64; 2],
) -> Result<(), DbErr> {
    let claimed = Entity::update_many()
        .col_expr(Column::GameId, Expr::value(game.bits()))
        .filter(Column::Id.is_in(seeks))
        .filter(Column::GameId.is_null())
        .exec(db)
        .await?;
    if claimed.rows_affected == 2 { Ok(()) } else { Err(DbErr::RecordNotUpdated) }
}

impl Store {
    /// Replaces the player's seek, if they have one.
    pub async fn put_seek(&self, seek: Model) -> Result<()> {
        let replace =
            OnConflict::column(Column::PlayerId).update_columns(Column::iter().skip(1)).to_owned();
        let insert = Entity::insert(seek.into_active_model()).on_conflict(replace);
        insert.exec_without_returning(&self.writes).await?;
        Ok(())
    }

    pub async fn seek_of(&self, player: PlayerId) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(player.bits()).one(&self.reads).await?)
    }

    /// Oldest first.
    pub async fn seeks(&self) -> Result<Vec<Model>> {
        Ok(Entity::find().order_by_asc(Column::CreatedAt).all(&self.reads).await?)
    }

    /// Leaves a seek that was paired, so that its player still learns of the game.
    pub async fn cancel_seek(&self, player: PlayerId) -> Result<()> {
        let open = Entity::delete_many()
            .filter(Column::PlayerId.eq(player.bits()))
            .filter(Column::GameId.is_null());
        open.exec(&self.writes).await?;
        Ok(())
    }

    /// Leaves a seek that has been paired since it was read.
    pub async fn delete_seek(&self, seek: &Model) -> Result<()> {
        let as_read = seek.game_id.map_or(Column::GameId.is_null(), |game| Column::GameId.eq(game));
        Entity::delete_many()
            .filter(Column::Id.eq(seek.id))
            .filter(as_read)
            .exec(&self.writes)
            .await?;
        Ok(())
    }
}
