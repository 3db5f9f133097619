//! The `blocks` table.

use std::collections::HashSet;

use domain::PlayerId;
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};
use tokio::sync::{mpsc, oneshot};

use self::block::{Column, Entity, Model};
use crate::platform::error::{Error, Result};
use crate::platform::store::{IDS_PER_STATEMENT, Store, entity, unless_duplicate};

entity! {
    block "blocks" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub blocker: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub blocked: i64,
    }
}

type Check = ([PlayerId; 2], oneshot::Sender<Result<bool>>);

/// Every join checks whether either player has blocked the other. The checks that arrive while one
/// query runs are batched into the next.
pub struct BlockChecks(mpsc::Sender<Check>);

impl BlockChecks {
    pub fn start(table: BlockTable) -> Self {
        let (sender, mut queue) = mpsc::channel::<Check>(IDS_PER_STATEMENT);
        tokio::spawn(async move {
            let mut checks = Vec::new();
            while queue.recv_many(&mut checks, IDS_PER_STATEMENT / 2).await > 0 {
                let mut players: Vec<_> = checks.iter().flat_map(|(pair, _)| *pair).collect();
                // Statements of a few sizes stay prepared.
                players
                    .resize(players.len().next_power_of_two().min(IDS_PER_STATEMENT), players[0]);
                let blocks = table.blocks_by(&players).await.map(HashSet::<_>::from_iter);
                for ([a, b], reply) in checks.drain(..) {
                    let found =
                        blocks.as_ref().map(|it| it.contains(&(a, b)) || it.contains(&(b, a)));
                    _ = reply.send(found.map_err(Error::clone));
                }
            }
        });
        Self(sender)
    }

    pub async fn is_either_blocked(&self, pair: [PlayerId; 2]) -> Result<bool> {
        const STOPPED: Error = Error::Unavailable("the checks of blocks have stopped");
        let (reply, answer) = oneshot::channel();
        self.0.send((pair, reply)).await.map_err(|_| STOPPED)?;
        answer.await.map_err(|_| STOPPED)?
    }
}

pub struct BlockTable(pub Store);

impl BlockTable {
    pub async fn set_block(
        &self,
        blocker: PlayerId,
        blocked: PlayerId,
        is_blocked: bool,
    ) -> Result<()> {
        let (blocker, blocked) = (blocker.bits(), blocked.bits());
        if is_blocked {
            let insert = Entity::insert(Model { blocker, blocked }.into_active_model());
            unless_duplicate(insert.exec_without_returning(&self.0.writes).await)?;
        } else {
            Entity::delete_by_id((blocker, blocked)).exec(&self.0.writes).await?;
        }
        Ok(())
    }

    /// Each of these players with each player whom they have blocked.
    pub async fn blocks_by(&self, players: &[PlayerId]) -> Result<Vec<(PlayerId, PlayerId)>> {
        self.blocks_where(Column::Blocker, players).await
    }

    /// Each pair is a blocker, and one of these players.
    pub async fn blocks_of(&self, players: &[PlayerId]) -> Result<Vec<(PlayerId, PlayerId)>> {
        self.blocks_where(Column::Blocked, players).await
    }

    async fn blocks_where(
        &self,
        column: Column,
        players: &[PlayerId],
    ) -> Result<Vec<(PlayerId, PlayerId)>> {
        let mut blocks = Vec::new();
        for players in players.chunks(IDS_PER_STATEMENT) {
            let rows = Entity::find().filter(column.is_in(players.iter().map(|id| id.bits())));
            let pair =
                |row: Model| (PlayerId::from_bits(row.blocker), PlayerId::from_bits(row.blocked));
            blocks.extend(rows.all(&self.0.reads).await?.into_iter().map(pair));
        }
        Ok(blocks)
    }

    pub async fn blocked_by(&self, player: PlayerId) -> Result<Vec<PlayerId>> {
        Ok(self.blocks_by(&[player]).await?.into_iter().map(|(_, blocked)| blocked).collect())
    }
}
