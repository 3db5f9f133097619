//! Group commit: one task drains a bounded queue, and commits whatever has gathered as one
//! transaction. There is no timer, so a lone move waits for nothing.

use domain::GameId;
use sea_orm::{DbErr, EntityTrait, IntoActiveModel, RuntimeErr};
use tokio::sync::{mpsc, oneshot};

use super::entities::{event, game};
use super::{
    Entry, IDS_PER_STATEMENT, RatedResult, Store, Transaction, is_duplicate, ratings, seeks,
    summaries,
};
use crate::error::{Error, Result};

const QUEUE: usize = 4_096;
const BATCH: usize = 512;

/// What must be stored together or not at all.
#[derive(Default)]
pub struct Commit {
    events: Vec<event::Model>,
    pub summaries: Vec<game::Model>,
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
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                write_batch(&store, std::mem::take(&mut batch)).await;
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
async fn write_batch(store: &Store, mut batch: Vec<Job>) {
    // Nodes that take their locks in one order rarely deadlock.
    batch.sort_by_key(|job| job.commit.events.first().map(|event| event.game_id));
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let outcome = match write(store, &part).await {
            Ok(()) => Ok(Written::Durable),
            Err(error) if !is_conflict(&error) => Err(Error::from(error)),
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

async fn write(store: &Store, jobs: &[Job]) -> Result<(), DbErr> {
    let events: Vec<_> = jobs.iter().flat_map(|job| &job.commit.events).collect();
    let is_plain = |job: &Job| job.commit.summaries.is_empty() && job.commit.effects.is_empty();
    if events.len() <= IDS_PER_STATEMENT && jobs.iter().all(is_plain) {
        // One statement is a transaction of its own, in a third of the round trips.
        return insert_events(&store.writes, &events).await;
    }
    let transaction = store.writes.begin().await?;
    match write_all(&transaction, &events, jobs).await {
        Ok(()) => transaction.commit().await,
        Err(error) => transaction.rollback().await.and(Err(error)),
    }
}

async fn write_all(db: &Transaction, events: &[&event::Model], jobs: &[Job]) -> Result<(), DbErr> {
    for events in events.chunks(IDS_PER_STATEMENT) {
        insert_events(db, events).await?;
    }
    summaries::upsert(db, jobs.iter().flat_map(|job| &job.commit.summaries)).await?;
    for effect in jobs.iter().flat_map(|job| &job.commit.effects) {
        match effect {
            Effect::Rate(game, result) => ratings::record(db, *game, result).await?,
            Effect::Pair(game, seeks) => seeks::claim(db, *game, *seeks).await?,
        }
    }
    Ok(())
}

async fn insert_events(
    db: &impl sea_orm::ConnectionTrait,
    events: &[&event::Model],
) -> Result<(), DbErr> {
    let rows = events.iter().map(|&event| event.clone().into_active_model());
    event::Entity::insert_many(rows).exec_without_returning(db).await.map(drop)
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
