//! The `blocks` table.

use std::collections::HashSet;

use domain::PlayerId;
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};
use tokio::sync::{mpsc, oneshot};

use super::entities::block::{Column, Entity, Model};
use super::{IDS_PER_STATEMENT, Store, unless_duplicate};
use crate::error::{Error, Result};

type Check = ([PlayerId; 2], oneshot::Sender<Result<bool>>);

/// Every join asks whether either player has blocked the other. The questions that gather during
/// one query share the next.
pub struct BlockChecks(mpsc::Sender<Check>);

impl BlockChecks {
    pub fn start(store: Store) -> Self {
        let (sender, mut queue) = mpsc::channel::<Check>(IDS_PER_STATEMENT);
        tokio::spawn(async move {
            let mut checks = Vec::new();
            while queue.recv_many(&mut checks, IDS_PER_STATEMENT / 2).await > 0 {
                let mut players: Vec<_> = checks.iter().flat_map(|(pair, _)| *pair).collect();
                // Statements of a few sizes stay prepared.
                players
                    .resize(players.len().next_power_of_two().min(IDS_PER_STATEMENT), players[0]);
                let blocks = store.blocks_by(&players).await.map(HashSet::<_>::from_iter);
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
