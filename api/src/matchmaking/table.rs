//! The `seeks` table: the queue for quick pairing.

use domain::{GameId, PlayerId};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::sea_query::{Expr, OnConflict};
use sea_orm::{
    ColumnTrait, DbErr, EntityTrait, IntoActiveModel, Iterable, QueryFilter, QueryOrder,
};

use self::seek::{Column, Entity, Model};
use crate::eventlog::Effect;
use crate::platform::error::Result;
use crate::platform::store::{Store, Transaction, entity};

entity! {
    /// A player's place in the queue for quick pairing.
    seek "seeks" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub player_id: i64,
        /// Tells a seek from the one that replaced it.
        pub id: i64,
        pub preset: String,
        pub initial_seconds: Option<i32>,
        pub increment_seconds: i32,
        pub rated: bool,
        pub rating: f64,
        pub created_at: i64,
        /// Set once the player is paired.
        pub game_id: Option<i64>,
    }
}

impl Model {
    pub const fn player(&self) -> PlayerId {
        PlayerId::from_bits(self.player_id)
    }
}

/// Gives two seeks their game. It conflicts if either was cancelled, replaced or paired meanwhile.
pub struct Claim(pub GameId, pub [i64; 2]);

#[async_trait]
impl Effect for Claim {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr> {
        let Self(game, seeks) = *self;
        let claimed = Entity::update_many()
            .col_expr(Column::GameId, Expr::value(game.bits()))
            .filter(Column::Id.is_in(seeks))
            .filter(Column::GameId.is_null())
            .exec(db)
            .await?;
        if claimed.rows_affected == 2 { Ok(()) } else { Err(DbErr::RecordNotUpdated) }
    }
}

pub struct SeekTable(pub Store);

impl SeekTable {
    /// Replaces the player's seek, if they have one.
    pub async fn put_seek(&self, seek: Model) -> Result<()> {
        let replace =
            OnConflict::column(Column::PlayerId).update_columns(Column::iter().skip(1)).to_owned();
        let insert = Entity::insert(seek.into_active_model()).on_conflict(replace);
        insert.exec_without_returning(&self.0.writes).await?;
        Ok(())
    }

    pub async fn seek_of(&self, player: PlayerId) -> Result<Option<Model>> {
        Ok(Entity::find_by_id(player.bits()).one(&self.0.reads).await?)
    }

    /// Oldest first.
    pub async fn seeks(&self) -> Result<Vec<Model>> {
        Ok(Entity::find().order_by_asc(Column::CreatedAt).all(&self.0.reads).await?)
    }

    /// Leaves a seek that was paired, so that its player still learns of the game.
    pub async fn cancel_seek(&self, player: PlayerId) -> Result<()> {
        let open = Entity::delete_many()
            .filter(Column::PlayerId.eq(player.bits()))
            .filter(Column::GameId.is_null());
        open.exec(&self.0.writes).await?;
        Ok(())
    }

    /// Leaves a seek that has been paired since it was read.
    pub async fn delete_seek(&self, seek: &Model) -> Result<()> {
        let as_read = seek.game_id.map_or(Column::GameId.is_null(), |game| Column::GameId.eq(game));
        Entity::delete_many()
            .filter(Column::Id.eq(seek.id))
            .filter(as_read)
            .exec(&self.0.writes)
            .await?;
        Ok(())
    }
}
