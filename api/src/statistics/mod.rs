//! Counts of results: each player's record, with their points, and the opening explorer.

pub mod points;
mod tallies;

use std::collections::HashMap;
use std::sync::Arc;

use domain::{Cell, Game, GameId, Move, PlayerId, Position, Preset, reasons};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{ConnectionTrait, DatabaseTransaction};
use serde::{Deserialize, Serialize};
pub use tallies::{OPENING_DEPTH, Record, Scope, Tallies};

use crate::eventlog::Commit;
use crate::eventlog::outbox::{self, Handler, Message};
use crate::games::{Audit, DerivedData, GameHook, Games};
use crate::platform::error::Result;
use crate::platform::store::bulk::{self, Row};
use crate::platform::store::{IDS_PER_STATEMENT, Store, select};

/// Players' records change with the game's last move. Its opening and their records in its
/// preset are counted a moment later, which takes ten rows out of that move's transaction.
pub struct CountGames;

impl GameHook for CountGames {
    fn finished(&self, _: GameId, game: &Game, commit: &mut Commit) {
        commit.rows.extend(Tallies::of_players(game).rows());
        let opening = Tallies::of_preset(game);
        if opening.key_count() > 0 {
            commit.enqueue(&CountOpening(opening));
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CountOpening(Tallies);

impl Message for CountOpening {
    const TOPIC: &str = "count-opening";
}

impl Handler<CountOpening> for Statistics {
    async fn handle(&self, messages: &[CountOpening]) -> Result<Vec<Row>> {
        let mut sum = Tallies::default();
        messages.iter().for_each(|CountOpening(opening)| sum.include(opening, 1));
        Ok(sum.rows().collect())
    }
}

pub struct Statistics {
    pub store: Store,
    pub games: Arc<Games>,
}

impl Statistics {
    /// Private games are left out, since a record is public.
    pub async fn records(
        &self,
        players: &[PlayerId],
        scope: Scope,
    ) -> Result<HashMap<PlayerId, Record>> {
        tallies::records(&self.store, players, scope).await
    }

    /// The first player's record in their games against the second, private ones included.
    pub async fn head_to_head(&self, player: PlayerId, opponent: PlayerId) -> Result<Record> {
        let sql = "SELECT count(CASE WHEN winner = $1 THEN 1 END), count(*) - count(winner),
            count(CASE WHEN winner = $2 THEN 1 END) FROM games WHERE is_scored
            AND (first_player = $1 AND second_player = $2 OR first_player = $2 AND second_player = $1)";
        let _permit = self.store.long_reads.acquire().await;
        let counts = select(&self.store.reads, sql, [player.bits().into(), opponent.bits().into()]);
        let (wins, draws, losses) = counts.await?.pop().unwrap_or_default();
        Ok(Record { wins, draws, losses })
    }

    /// Each next cell with the first seat's record after it, the most played first.
    pub async fn explore(
        &self,
        viewer: Option<PlayerId>,
        preset: Preset,
        moves: &[Move],
    ) -> Result<Vec<(Cell, Record)>> {
        let rules = preset.rules();
        reasons::NEEDS_LINE_GAME.when(!rules.capabilities().analysis)?;
        self.games.check_may_study(viewer, &rules).await?;
        let mut openings =
            tallies::openings(&self.store, preset, &Position::after(&rules, moves)?).await?;
        openings.sort_by_key(|&(cell, record)| (-record.games(), cell));
        Ok(openings)
    }
}

/// Counts the games again. What remains after taking away the table and the outbox is missing.
#[async_trait]
impl DerivedData for Tallies {
    async fn add(
        &mut self,
        _: &DatabaseTransaction,
        games: &[(GameId, Option<Game>)],
        _: &mut Audit,
    ) -> Result<()> {
        for game in games.iter().filter_map(|(_, game)| game.as_ref()) {
            self.include(&Self::of_players(game), 1);
            self.include(&Self::of_preset(game), 1);
        }
        Ok(())
    }

    async fn finish(&mut self, db: &DatabaseTransaction, audit: &mut Audit) -> Result<()> {
        outbox::pending(db)
            .await?
            .iter()
            .for_each(|CountOpening(opening)| self.include(opening, -1));
        self.subtract_stored(db).await?;
        let count = self.key_count();
        if audit.mend {
            // Adding commutes with what running nodes add, so this is safe beside them.
            for rows in self.rows().collect::<Vec<_>>().chunks(IDS_PER_STATEMENT) {
                for statement in bulk::statements(db.get_database_backend(), rows.iter()) {
                    audit.store.writes.execute_raw(statement).await?;
                }
            }
            audit.mended += count;
        } else if count > 0 {
            audit.faults.push(format!("{count} tallies of records and openings are not the log's"));
        }
        Ok(())
    }
}
