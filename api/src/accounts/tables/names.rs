//! Names that look alike, and the `held_names` table of those that nobody may take for now.

use domain::Timestamp;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::PlayerTable;
use super::player::{Column, Entity, Model};
use crate::platform::error::Result;

impl PlayerTable {
    pub async fn player_looking_like(&self, skeleton: &str) -> Result<Option<Model>> {
        Ok(Entity::find().filter(Column::NameSkeleton.eq(skeleton)).one(&self.0.reads).await?)
    }

    /// In id order.
    pub async fn players_without_skeleton(&self, after: i64, limit: u64) -> Result<Vec<Model>> {
        let players = Entity::find()
            .filter(Column::NameSkeleton.is_null())
            .filter(Column::Name.is_not_null());
        Ok(players
            .filter(Column::Id.gt(after))
            .order_by_asc(Column::Id)
            .limit(limit)
            .all(&self.0.reads)
            .await?)
    }

    /// Passes over a player who has since changed their name, or whose skeleton another has.
    pub async fn set_skeletons(
        &self,
        players: impl Iterator<Item = (&Model, String)>,
    ) -> Result<()> {
        let update = "UPDATE players SET name_skeleton = $1 WHERE id = $2 AND name = $3
            AND NOT EXISTS (SELECT 1 FROM players WHERE name_skeleton = $1)";
        let db = self.0.writes.begin().await?;
        for (player, skeleton) in players {
            db.execute_raw(
                self.0.sql(update, [skeleton.into(), player.id.into(), player.name.clone().into()]),
            )
            .await?;
        }
        Ok(db.commit().await?)
    }

    /// `id` is a keyed hash, since the name itself may be one that has been erased.
    pub async fn hold_name(&self, id: i64, until: Timestamp) -> Result<()> {
        let upsert =
            "INSERT INTO held_names VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET until = $2";
        self.0.writes.execute_raw(self.0.sql(upsert, [id.into(), until.0.into()])).await?;
        Ok(())
    }

    pub async fn is_name_held(&self, id: i64, now: Timestamp) -> Result<bool> {
        let select = "SELECT id FROM held_names WHERE id = $1 AND until > $2";
        Ok(self
            .0
            .reads
            .query_one_raw(self.0.sql(select, [id.into(), now.0.into()]))
            .await?
            .is_some())
    }

    pub async fn release_names(&self, now: Timestamp) -> Result<()> {
        self.0
            .writes
            .execute_raw(self.0.sql("DELETE FROM held_names WHERE until <= $1", [now.0.into()]))
            .await?;
        Ok(())
    }
}
