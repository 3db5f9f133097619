//! The database: one file for each table or group of tables.

mod blocks;
mod bulk;
mod connect;
pub mod entities;
mod erasures;
mod health;
mod holes;
mod keyset;
mod large_boards;
mod link;
mod log;
mod messages;
mod names;
mod nodes;
mod pages;
mod players;
mod ratings;
mod receipts;
mod recount;
mod reports;
mod seeks;
mod sessions;
mod signing_keys;
mod summaries;
mod tallies;
mod tokens;
pub mod transfer;
mod writer;

use std::sync::Arc;

pub use blocks::BlockChecks;
use large_boards::LargeBoards;
pub use large_boards::footprint;
use link::Link;
pub use log::{Entry, Head, Span, Stream, before_hole};
pub use pages::may_go_on;
pub use ratings::{RatedResult, Settled};
pub use receipts::{LAST_EARLY, Receipt};
use sea_orm::sea_query::OnConflict;
use sea_orm::{ConnectionTrait, DbErr, EntityTrait, IntoActiveModel, SqlErr, Statement, Value};
pub use summaries::GameFilter;
pub use tallies::{OPENING_DEPTH, Record, Tallies};
use tokio::sync::Semaphore;
pub use writer::{Commit, Effect, Writer, Written, is_bad_row};

use crate::error::{Error, Result};
use crate::secret::random_bytes;
use entities::secret;

/// The most ids that one statement names. Both databases cap a statement's parameters.
const IDS_PER_STATEMENT: usize = 1_000;

#[derive(Clone)]
pub struct Store {
    reads: Link,
    /// Lets lists of games have half of `reads`, so that a move's read never queues behind them.
    reading_many: Arc<Semaphore>,
    /// On SQLite a single connection, so that writers queue here and never meet a busy database.
    writes: Link,
    pub large_boards: Arc<LargeBoards>,
}

impl Store {
    pub async fn close(&self) {
        _ = self.reads.pool().close().await;
        _ = self.writes.pool().close().await;
    }

    /// The secret of this name, which the first node to ask makes.
    pub async fn secret(&self, name: &str) -> Result<Vec<u8>> {
        let fresh = secret::Model { name: name.into(), value: random_bytes::<32>().into() };
        secret::Entity::insert(fresh.into_active_model())
            .on_conflict(OnConflict::new().do_nothing().to_owned())
            .exec_without_returning(&self.writes)
            .await?;
        let stored = secret::Entity::find_by_id(name).one(&self.writes).await?;
        stored.map(|secret| secret.value).ok_or(Error::Unavailable("a secret has gone missing"))
    }

    /// A statement with `$1`-style parameters, which both databases read.
    fn sql(&self, sql: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
        Statement::from_sql_and_values(self.reads.get_database_backend(), sql, values)
    }
}

fn is_duplicate(error: &DbErr) -> bool {
    matches!(error.sql_err(), Some(SqlErr::UniqueConstraintViolation(_)))
}

/// Whether a write went through, as opposed to meeting a unique key.
fn unless_duplicate<T>(result: Result<T, DbErr>) -> Result<bool> {
    match result {
        Ok(_) => Ok(true),
        Err(error) if is_duplicate(&error) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
