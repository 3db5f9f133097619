//! The `blocks` table.

use domain::PlayerId;
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};

use super::entities::block::{Column, Entity, Model};
use super::{IDS_PER_STATEMENT, Store, unless_duplicate};
use crate::error::Result;

impl Store {
    pub async fn set_block(
        &self,
        blocker: PlayerId,
        blocked: PlayerId,
        is_blocked: bool,
    ) -> Result<()> {
        let (blocker, blocked) = (blocker.bits(), blocked.bits());
        if is_blocked {
            let insert = Entity::insert(Model { blocker, blocked }.into_active_model());
            unless_duplicate(insert.exec_without_returning(&self.writes).await)?;
        } else {
            Entity::delete_by_id((blocker, blocked)).exec(&self.writes).await?;
        }
        Ok(())
    }

    /// Each of these players with each player whom they have blocked.
    pub async fn blocks_by(&self, players: &[PlayerId]) -> Result<Vec<(PlayerId, PlayerId)>> {
        let mut blocks = Vec::new();
        for players in players.chunks(IDS_PER_STATEMENT) {
            let rows =
                Entity::find().filter(Column::Blocker.is_in(players.iter().map(|id| id.bits())));
            let pair =
                |row: Model| (PlayerId::from_bits(row.blocker), PlayerId::from_bits(row.blocked));
            blocks.extend(rows.all(&self.reads).await?.into_iter().map(pair));
        }
        Ok(blocks)
    }

    pub async fn blocked_by(&self, player: PlayerId) -> Result<Vec<PlayerId>> {
        Ok(self.blocks_by(&[player]).await?.into_iter().map(|(_, blocked)| blocked).collect())
    }
}
