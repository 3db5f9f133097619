//! Group commit: one task drains a bounded queue, and commits whatever has gathered as one
//! transaction. There is no timer, so a lone move waits for nothing.

use std::time::Instant;

use domain::{GameId, Timestamp};
use sea_orm::sqlx::error::{DatabaseError, ErrorKind};
use sea_orm::{ConnectionTrait, DbErr, RuntimeErr, Statement};
use tokio::sync::{mpsc, oneshot};

use super::entities::game;
use super::{
    Entry, RatedResult, Store, Tallies, bulk, erasures, log, ratings, seeks, summaries, tallies,
};
use crate::error::{Error, Result};
use crate::metrics;
use crate::secret::random_id;

const QUEUE: usize = 4_096;
const BATCH: usize = 1_024;

/// What must be stored together or not at all.
#[derive(Default)]
pub struct Commit {
    events: Vec<log::Appended>,
    pub summaries: Vec<game::Model>,
    pub tallies: Tallies,
    pub effects: Vec<Effect>,
}

impl Commit {
    /// `follows` is the time of the event that these were decided from. It conflicts if the log no
    /// longer ends in that event.
    pub fn append(&mut self, game: GameId, mut follows: Option<Timestamp>, entries: &[Entry]) {
        self.events.extend(entries.iter().map(|entry| (entry.to_row(game), follows.take())));
    }
}

/// A change that shares the transaction of an append.
pub enum Effect {
    Rate(GameId, RatedResult),
    /// Takes two seeks out of the queue. It conflicts if either has gone.
    Pair(GameId, [i64; 2]),
    /// Stores these events again, without a deleted player's names.
    Rewrite(GameId, Vec<Entry>),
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

/// Halves a batch that one of its rows has failed, until that row's job fails by itself.
async fn write_batch(store: &Store, mut batch: Vec<Job>, lane: i32) {
    // Nodes that take their locks in one order rarely deadlock.
    batch.sort_by_key(|job| job.commit.events.first().map(|(event, _)| event.game_id));
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let began = Instant::now();
        let outcome = match write(store, &part, lane).await {
            Ok(()) => {
                metrics::committed(part.len(), began.elapsed());
                Ok(Written::Durable)
            }
            Err(error) if part.len() > 1 && (is_conflict(&error) || is_bad_row(&error)) => {
                let second_half = part.split_off(part.len() / 2);
                parts.extend([second_half, part]);
                continue;
            }
            Err(error) if is_conflict(&error) => Ok(Written::Conflict),
            Err(error) => {
                metrics::commit_failed();
                Err(Error::from(error))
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
            Effect::Rewrite(game, entries) => erasures::rewrite(db, *game, entries).await?,
            Effect::Pair(game, seeks) => seeks::claim(db, *game, *seeks).await?,
        }
    }
    Ok(())
}

/// Whether the transaction certainly rolled back because another writer was in its way.
fn is_conflict(error: &DbErr) -> bool {
    const DEADLOCK: &str = "40P01";
    *error == DbErr::RecordNotUpdated
        || refusal(error).is_some_and(|error| {
            // The second is how an append fails whose stream has gone back. See `log::INSERT`.
            matches!(error.kind(), ErrorKind::UniqueViolation | ErrorKind::NotNullViolation)
                || error.code().is_some_and(|code| code == DEADLOCK)
        })
}

/// Whether the database refused what a row holds, and is otherwise working.
pub fn is_bad_row(error: &DbErr) -> bool {
    /// Bad data, a constraint, a limit of size, and an exception in a trigger.
    const POSTGRES_CLASSES: [&str; 4] = ["22", "23", "54", "P0"];
    /// TOOBIG, CONSTRAINT and MISMATCH.
    const SQLITE_CODES: [u16; 3] = [18, 19, 20];

    refusal(error).and_then(DatabaseError::code).is_some_and(|code| match code.len() {
        5 => POSTGRES_CLASSES.iter().any(|class| code.starts_with(class)),
        _ => code.parse().is_ok_and(|extended: u16| SQLITE_CODES.contains(&(extended & 0xff))),
    })
}

fn refusal(error: &DbErr) -> Option<&dyn DatabaseError> {
    match error {
        DbErr::Exec(RuntimeErr::SqlxError(error)) | DbErr::Query(RuntimeErr::SqlxError(error)) => {
            error.as_database_error()
        }
        _ => None,
    }
}
