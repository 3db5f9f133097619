//! Group commit: one task drains a bounded queue, and commits whatever has gathered as one
//! transaction. There is no timer, so a lone move waits for nothing.

use std::time::Instant;

use domain::GameId;
use sea_orm::{ConnectionTrait, DbErr, RuntimeErr, Statement};
use tokio::sync::{mpsc, oneshot};

use super::entities::{event, game};
use super::{
    Entry, RatedResult, Store, Tallies, bulk, is_duplicate, log, ratings, seeks, summaries, tallies,
};
use crate::error::{Error, Result};
use crate::metrics;
use crate::secret::random_id;

const QUEUE: usize = 4_096;
const BATCH: usize = 1_024;

/// What must be stored together or not at all.
#[derive(Default)]
pub struct Commit {
    events: Vec<event::Model>,
    pub summaries: Vec<game::Model>,
    pub tallies: Tallies,
    pub effects: Vec<Effect>,
}

impl Commit {
    pub fn append(&mut self, game: GameId, entries: &[Entry]) {
        self.events.extend(entries.iter().map(|entry| entry.to_row(game)));
    }
}

/// A change outside the log that shares its transaction.
pub enum Effect {
    Rate(GameId, RatedResult),
    /// Takes two seeks out of the queue. It conflicts if either has gone.
    Pair(GameId, [i64; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// On disk.
    Durable,
    /// Another writer got there first. Nothing was stored.
    Conflict,
}

struct Job {
    commit: Commit,
    reply: oneshot::Sender<Result<Written>>,
}

pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(store: Store) -> Self {
        let (sender, mut queue) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let (mut batch, lane) = (Vec::new(), random_id() as i32 & (tallies::LANES - 1));
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                write_batch(&store, std::mem::take(&mut batch), lane).await;
            }
        });
        Self(sender)
    }

    /// An error leaves the outcome unknown: the commit may have reached the disk.
    pub async fn commit(&self, commit: Commit) -> Result<Written> {
        const STOPPED: Error = Error::Unavailable("the writer has stopped");
        let (reply, outcome) = oneshot::channel();
        self.0.send(Job { commit, reply }).await.map_err(|_| STOPPED)?;
        outcome.await.map_err(|_| STOPPED)?
    }
}

/// Halves a batch that conflicts, so that one game's conflict does not fail its neighbours.
async fn write_batch(store: &Store, mut batch: Vec<Job>, lane: i32) {
    // Nodes that take their locks in one order rarely deadlock.
    batch.sort_by_key(|job| job.commit.events.first().map(|event| event.game_id));
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let began = Instant::now();
        let outcome = match write(store, &part, lane).await {
            Ok(()) => {
                metrics::committed(part.len(), began.elapsed());
                Ok(Written::Durable)
            }
            Err(error) if !is_conflict(&error) => {
                metrics::commit_failed();
                Err(Error::from(error))
            }
            Err(_) if part.len() == 1 => Ok(Written::Conflict),
            Err(_) => {
                let second_half = part.split_off(part.len() / 2);
                parts.extend([second_half, part]);
                continue;
            }
        };
        part.into_iter().for_each(|job| _ = job.reply.send(outcome.clone()));
    }
}

async fn write(store: &Store, jobs: &[Job], lane: i32) -> Result<(), DbErr> {
    let commits = || jobs.iter().map(|job| &job.commit);
    let mut tallies = Tallies::default();
    commits().for_each(|commit| tallies.include(&commit.tallies));
    let tables = [
        log::rows(commits().flat_map(|commit| &commit.events)),
        summaries::rows(commits().flat_map(|commit| &commit.summaries)),
        tallies.rows(lane),
    ];
    let statements = bulk::statements(store.writes.get_database_backend(), tables);
    let effects: Vec<_> = commits().flat_map(|commit| &commit.effects).collect();
    if statements.len() == 1 && effects.is_empty() {
        // One statement is a transaction of its own, in a third of the round trips.
        return write_all(&store.writes, statements, &[]).await;
    }
    let transaction = store.writes.begin().await?;
    match write_all(&transaction, statements, &effects).await {
        Ok(()) => transaction.commit().await,
        Err(error) => transaction.rollback().await.and(Err(error)),
    }
}

async fn write_all(
    db: &impl ConnectionTrait,
    statements: Vec<Statement>,
    effects: &[&Effect],
) -> Result<(), DbErr> {
    for statement in statements {
        db.execute_raw(statement).await?;
    }
    for effect in effects {
        match effect {
            Effect::Rate(game, result) => ratings::record(db, *game, result).await?,
            Effect::Pair(game, seeks) => seeks::claim(db, *game, *seeks).await?,
        }
    }
    Ok(())
}

/// Whether the transaction certainly rolled back because another writer was in its way.
fn is_conflict(error: &DbErr) -> bool {
    const DEADLOCK: &str = "40P01";
    match error {
        DbErr::RecordNotUpdated => true,
        _ if is_duplicate(error) => true,
        DbErr::Exec(RuntimeErr::SqlxError(error)) | DbErr::Query(RuntimeErr::SqlxError(error)) => {
            error
                .as_database_error()
                .and_then(|error| error.code())
                .is_some_and(|code| code == DEADLOCK)
        }
        _ => false,
    }
}
