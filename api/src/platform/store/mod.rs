//! Connections to SQLite or PostgreSQL. Each feature keeps the queries of its own tables.

pub mod bulk;
mod connect;
mod errors;
mod health;
mod keyset;
mod pool;
mod queue;
pub mod transfer;
mod wal;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use errors::{is_bad_row, is_conflict, unless_duplicate};
use health::DiskCheck;
pub use keyset::Keyset;
use pool::DeadlinePool;
pub use pool::Transaction;
use sea_orm::sea_query::OnConflict;
use sea_orm::{
    AccessMode, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel,
    IsolationLevel, Statement, TransactionTrait, TryGetableMany, Value,
};
use tokio::sync::Semaphore;

use super::error::{Error, Result};
use super::secret::random_bytes;

/// The most ids that one statement names. Both databases cap a statement's parameters.
pub const IDS_PER_STATEMENT: usize = 1_000;

/// Defines a table's row. Ids are the bits of the domain's ids, and instants are milliseconds.
macro_rules! entity {
    ($(#[$doc:meta])* $module:ident $table:literal { $($fields:tt)* }) => {
        $(#[$doc])*
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Debug, Clone, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $table)]
            pub struct Model { $($fields)* }

            #[derive(Debug, Clone, Copy, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}
pub(crate) use entity;

entity! {
    secret "secrets" {
        #[sea_orm(primary_key, auto_increment = false)]
        pub name: String,
        pub value: Vec<u8>,
    }
}

#[derive(Clone)]
pub struct Store {
    pub reads: DeadlinePool,
    /// Limits long reads to half of `reads`, so that a move's read never queues behind them.
    pub long_reads: Arc<Semaphore>,
    /// On SQLite a single connection, so that writers queue here and never meet a busy database.
    pub writes: DeadlinePool,
    disk_check: Arc<DiskCheck>,
    /// Whether SQLite's write-ahead log may hold text that has been erased.
    has_erased_text: Arc<AtomicBool>,
    /// Where to LISTEN, if not on a connection for reading.
    direct: Option<Arc<connect::postgres::Server>>,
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

    /// A transaction that reads everything as of one instant, with no deadline.
    pub async fn snapshot(&self) -> Result<DatabaseTransaction, DbErr> {
        let pool = self.reads.pool();
        if !self.is_postgres() {
            return pool.begin().await;
        }
        pool.begin_with_config(Some(IsolationLevel::RepeatableRead), Some(AccessMode::ReadOnly))
            .await
    }

    /// A statement with `$1`-style parameters, which both databases read.
    pub fn sql(
        &self,
        sql: impl Into<String>,
        values: impl IntoIterator<Item = Value>,
    ) -> Statement {
        Statement::from_sql_and_values(self.reads.get_database_backend(), sql, values)
    }
}

/// Runs a statement with `$1`-style parameters, and returns how many rows it changed.
pub async fn execute(
    db: &impl ConnectionTrait,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<u64, DbErr> {
    let statement = Statement::from_sql_and_values(db.get_database_backend(), sql, values);
    Ok(db.execute_raw(statement).await?.rows_affected())
}

/// Runs a query with `$1`-style parameters. Each row is a value or a tuple.
pub async fn select<T: TryGetableMany>(
    db: &impl ConnectionTrait,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>, DbErr> {
    let statement = Statement::from_sql_and_values(db.get_database_backend(), sql, values);
    db.query_all_raw(statement).await?.iter().map(|row| row.try_get_many_by_index()).collect()
}
