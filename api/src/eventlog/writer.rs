//! Group commit: one task drains a bounded queue, and commits whatever has gathered as one
//! transaction. There is no timer, so a lone command waits for nothing.

use std::sync::Arc;
use std::time::Instant;

use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{ConnectionTrait, DbErr};
use tokio::sync::{mpsc, oneshot};

use crate::platform::bus::Hint;
use crate::platform::error::{Error, Result};
use crate::platform::metrics;
use crate::platform::store::{Store, Transaction, bulk, is_bad_row, is_conflict};

const QUEUE: usize = 4_096;
const BATCH: usize = 1_024;

/// What must be stored together or not at all.
#[derive(Default)]
pub struct Commit {
    /// They share their statements with the rest of the batch.
    pub rows: Vec<bulk::Row>,
    pub effects: Vec<Box<dyn Effect>>,
    /// [`super::Log::commit`] sends them once the commit is on disk.
    pub hints: Vec<Hint>,
    /// A batch is written in this order, so that two nodes rarely deadlock.
    pub(super) lock_order: i64,
}

impl Commit {
    pub fn with_effect(effect: impl Effect + 'static) -> Self {
        Self { effects: vec![Box::new(effect)], ..Self::default() }
    }
}

/// Statements that run in a commit's transaction, after its rows. They may be rolled back and run
/// again. A duplicate key or `DbErr::RecordNotUpdated` makes the commit a conflict.
#[async_trait]
pub trait Effect: Send + Sync {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr>;
}

struct Job {
    commit: Commit,
    reply: oneshot::Sender<Result<bool>>,
}

pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(store: Store) -> Arc<Self> {
        let (sender, mut queue) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, BATCH).await > 0 {
                write_batch(&store, std::mem::take(&mut batch)).await;
            }
        });
        Arc::new(Self(sender))
    }

    /// True once the commit is on disk. False if another writer got there first, so that nothing
    /// was stored. An error leaves it unknown.
    pub(super) async fn commit(&self, commit: Commit) -> Result<bool> {
        const STOPPED: Error = Error::Unavailable("the writer has stopped");
        let (reply, outcome) = oneshot::channel();
        self.0.send(Job { commit, reply }).await.map_err(|_| STOPPED)?;
        outcome.await.map_err(|_| STOPPED)?
    }
}

/// A batch that one job makes fail is halved until that job fails by itself.
async fn write_batch(store: &Store, mut batch: Vec<Job>) {
    batch.sort_by_key(|job| job.commit.lock_order);
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let began = Instant::now();
        let outcome = match write(store, &part).await {
            Ok(()) => {
                metrics::committed(part.len(), began.elapsed());
                Ok(true)
            }
            Err(error) if part.len() > 1 && (is_conflict(&error) || is_bad_row(&error)) => {
                let second_half = part.split_off(part.len() / 2);
                parts.extend([second_half, part]);
                continue;
            }
            Err(error) if is_conflict(&error) => Ok(false),
            Err(error) => {
                metrics::commit_failed();
                Err(Error::from(error))
            }
        };
        part.into_iter().for_each(|job| _ = job.reply.send(outcome.clone()));
    }
}

async fn write(store: &Store, jobs: &[Job]) -> Result<(), DbErr> {
    let rows = jobs.iter().flat_map(|job| &job.commit.rows);
    let mut statements = bulk::statements(store.writes.get_database_backend(), rows);
    let effects: Vec<_> = jobs.iter().flat_map(|job| &job.commit.effects).collect();
    if statements.len() == 1 && effects.is_empty() {
        // One statement is a transaction of its own, in a third of the round trips.
        return store.writes.execute_raw(statements.remove(0)).await.map(drop);
    }
    let transaction = store.writes.begin().await?;
    let write_all = async {
        for statement in statements {
            transaction.execute_raw(statement).await?;
        }
        for effect in effects {
            effect.apply(&transaction).await?;
        }
        Ok(())
    };
    match write_all.await {
        Ok(()) => transaction.commit().await,
        Err(error) => transaction.rollback().await.and(Err(error)),
    }
}
