//! `gridfold verify` and `rebuild`: checks what is derived from the games' log, and remakes it.
//!
//! Both are safe beside running nodes: a game that moves meanwhile is looked at again.

use std::fmt;

use domain::{Game, GameId, Version};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use super::holes::close_hole;
use super::summaries::{self, SummaryTable, summary};
use crate::eventlog::table::{before_hole, read_unbounded};
use crate::eventlog::{Entry, Span, fold};
use crate::platform::error::Result;
use crate::platform::store::{Store, select};

const BATCH: i64 = 200;

/// A feature's tables that follow from the games. `db` is one snapshot for the whole check.
#[async_trait]
pub trait DerivedData: Send {
    /// Is given every readable game, a batch at a time. `None` for one that has no events.
    async fn add(
        &mut self,
        db: &DatabaseTransaction,
        games: &[(GameId, Option<Game>)],
        audit: &mut Audit,
    ) -> Result<()>;

    async fn finish(&mut self, db: &DatabaseTransaction, audit: &mut Audit) -> Result<()>;
}

pub struct Audit {
    pub store: Store,
    /// Whether to remake what is wrong, and not only report it.
    pub mend: bool,
    pub mended: usize,
    pub faults: Vec<String>,
    games: usize,
    events: usize,
    /// Faults that have been mended, at some loss.
    notes: Vec<String>,
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().chain(&self.faults).try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "Games: {}. Events: {}. ", self.games, self.events)?;
        if self.mended > 0 {
            write!(f, "Rows remade: {}. ", self.mended)?;
        }
        write!(f, "Differences: {}.", self.faults.len())
    }
}

impl Audit {
    pub async fn run(
        store: Store,
        mend: bool,
        features: Vec<Box<dyn DerivedData>>,
    ) -> Result<Self> {
        let (faults, notes) = Default::default();
        let mut audit = Self { store, mend, mended: 0, faults, games: 0, events: 0, notes };
        let mut ids = Vec::new();
        while next_ids(&audit.store.reads, &mut ids).await? {
            audit.games += ids.len();
            let mut pending = ids.clone();
            while !pending.is_empty() {
                pending = audit.check_summaries(&pending).await?;
            }
        }
        let sql = "SELECT game_id, count(*) FROM stranded_events GROUP BY game_id ORDER BY game_id";
        for (id, count) in select::<(i64, i64)>(&audit.store.reads, sql, []).await? {
            let id = GameId::from_bits(id);
            audit.notes.push(format!("game {id} had a hole in its log. Events set aside: {count}"));
        }
        audit.check_features(features).await.map(|()| audit)
    }

    /// Returns the games that moved while they were being checked.
    async fn check_summaries(&mut self, ids: &[GameId]) -> Result<Vec<GameId>> {
        let store = self.store.clone();
        let spans: Vec<_> = ids.iter().map(|&id| Span::whole(id)).collect();
        let streams = read_unbounded::<Game>(&store.reads, &spans).await?;
        let mut summaries = SummaryTable(store.clone()).summaries(ids).await?;
        let mut moved = Vec::new();
        for (&id, stream) in ids.iter().zip(streams) {
            if let Some(last) = stream.as_deref().ok().and_then(last_before_hole) {
                if !self.mend {
                    self.faults.push(format!("game {id} has a hole in its log after event {last}. `gridfold rebuild` sets the later events aside, as a node does when it opens the game"));
                } else if let Err(error) = close_hole(&store, id).await {
                    self.faults.push(error.to_string());
                } else {
                    moved.push(id);
                }
                continue;
            }
            let game = match stream.and_then(|entries| fold(id, None, &entries)) {
                Ok(game) => game,
                Err(error) => {
                    self.faults.push(error.to_string());
                    continue;
                }
            };
            let version = game.as_ref().map_or(Version::NONE, Game::version);
            let expected = game.as_ref().map(|game| summary::Model::of(id, game));
            let stored = summaries.remove(&id);
            if stored != expected {
                if self.mend {
                    summaries::replace(&store.writes, id, expected.clone()).await?;
                }
                let later = "SELECT version FROM events WHERE game_id = $1 AND version = $2";
                let values = [id.bits().into(), version.next().0.into()];
                if !select::<i32>(&store.reads, later, values).await?.is_empty() {
                    moved.push(id);
                    continue;
                }
                match self.mend {
                    true => self.mended += 1,
                    false => self
                        .faults
                        .push(format!("game {id}: the log gives {expected:?}, not {stored:?}")),
                }
            }
            self.events += version.0 as usize;
        }
        Ok(moved)
    }

    async fn check_features(&mut self, mut features: Vec<Box<dyn DerivedData>>) -> Result<()> {
        let (snapshot, mut ids) = (self.store.snapshot().await?, Vec::new());
        while next_ids(&snapshot, &mut ids).await? {
            let spans: Vec<_> = ids.iter().map(|&id| Span::whole(id)).collect();
            let streams = ids.iter().zip(read_unbounded::<Game>(&snapshot, &spans).await?);
            let games: Vec<_> = streams
                .filter_map(|(&id, it)| Some((id, fold(id, None, &it.ok()?).ok()?)))
                .collect();
            for feature in &mut features {
                feature.add(&snapshot, &games, self).await?;
            }
        }
        for feature in &mut features {
            feature.finish(&snapshot, self).await?;
        }
        Ok(())
    }
}

/// Replaces `ids` with the next games that have a stream, a summary, or both. False at the end.
async fn next_ids(db: &impl ConnectionTrait, ids: &mut Vec<GameId>) -> Result<bool> {
    let sql = "SELECT id FROM (SELECT DISTINCT game_id AS id FROM events WHERE game_id > $1 ORDER BY 1 LIMIT $2) AS streams
        UNION SELECT id FROM (SELECT id FROM games WHERE id > $1 ORDER BY 1 LIMIT $2) AS summaries
        ORDER BY id LIMIT $2";
    let after = ids.last().map_or(-1, |id| id.bits());
    *ids = select(db, sql, [after.into(), BATCH.into()])
        .await?
        .into_iter()
        .map(GameId::from_bits)
        .collect();
    Ok(!ids.is_empty())
}

fn last_before_hole(stream: &[Entry<Game>]) -> Option<usize> {
    Some(before_hole(Version::NONE, stream)).filter(|&count| count < stream.len())
}
