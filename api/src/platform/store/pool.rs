//! A pool of connections that never waits long for a database that is down.
//!
//! A connection whose peer has vanished neither answers nor fails, and sqlx keeps its place in the
//! pool for as long as TCP keeps trying. So after a silence the whole pool is given up, and
//! statements fail at once until a new one has connected.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{
    ConnAcquireErr, ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr,
    ExecResult, QueryResult, RuntimeErr, Statement, TransactionTrait,
};
use tokio::time::{sleep, timeout};

use super::connect::postgres::{self, PIN_FOR_TRANSACTION, Server, TIMEOUTS_FOR_TRANSACTION};
use super::connect::{ACQUIRE_TIMEOUT, Purpose};
use super::errors::error_code;
use super::health::NotReady;

/// How long a node gives PostgreSQL for a statement, the wait for a connection included.
const DEADLINE: Duration = Duration::from_secs(4);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(200);
/// How long the connections of a pool that was given up get to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);
/// PostgreSQL's code for a write to a standby, or in a read-only session.
const READ_ONLY: &str = "25006";

#[derive(Clone)]
pub struct DeadlinePool(Arc<Shared>);

struct Shared {
    backend: DbBackend,
    /// Where a new pool comes from. Without it, statements take as long as they need.
    server: Option<Arc<Server>>,
    /// On the pool for writing: the pool for reading.
    reads: Option<DeadlinePool>,
    state: RwLock<State>,
}

struct State {
    pool: DatabaseConnection,
    is_pooled: bool,
    /// Counts the pools, so that a late failure of one is not held against the next.
    generation: u64,
    /// Why statements fail at once.
    failure: Option<NotReady>,
}

impl DeadlinePool {
    /// A pool whose statements take as long as they need.
    pub(super) fn plain(pool: DatabaseConnection) -> Self {
        Self::new(pool, false, None, None)
    }

    pub(super) fn new(
        pool: DatabaseConnection,
        is_pooled: bool,
        server: Option<Arc<Server>>,
        reads: Option<Self>,
    ) -> Self {
        let backend = pool.get_database_backend();
        let state = RwLock::new(State { pool, is_pooled, generation: 0, failure: None });
        Self(Arc::new(Shared { backend, server, reads, state }))
    }

    /// The present pool. Work on it has no deadline, unless it goes through [`Self::with_deadline`].
    pub fn pool(&self) -> DatabaseConnection {
        self.0.state.read().pool.clone()
    }

    /// Whether its connections lead to a pooler, such as PgBouncer.
    pub(super) fn is_pooled(&self) -> bool {
        self.0.state.read().is_pooled
    }

    /// Fails while there is no connection, with the cause.
    pub(super) fn check_connected(&self) -> Result<(), NotReady> {
        self.0.state.read().failure.clone().map_or(Ok(()), Err)
    }

    pub async fn begin(&self) -> Result<Transaction, DbErr> {
        let open = self.with_deadline(async { self.pool().begin().await }).await?;
        let transaction = Transaction { open, pool: self.clone() };
        if self.is_pooled() {
            let timeouts = if self.0.server.is_some() { TIMEOUTS_FOR_TRANSACTION } else { "" };
            transaction.execute_unprepared(&format!("{PIN_FOR_TRANSACTION}; {timeouts}")).await?;
        }
        Ok(transaction)
    }

    /// Gives `work` until the deadline. A write that misses it may still be stored.
    pub async fn with_deadline<T>(
        &self,
        work: impl Future<Output = Result<T, DbErr>>,
    ) -> Result<T, DbErr> {
        if self.0.server.is_none() {
            return work.await;
        }
        let generation = match &*self.0.state.read() {
            State { failure: Some(cause), .. } => return Err(failure(cause.to_string())),
            state => state.generation,
        };
        let cause = match timeout(DEADLINE, work).await {
            Ok(Err(DbErr::ConnectionAcquire(ConnAcquireErr::Timeout))) => NotReady::Unreachable(
                format!("no connection was made in {} s", ACQUIRE_TIMEOUT.as_secs()),
            ),
            // After a fail-over these connections lead to a standby, and new ones may not.
            Ok(Err(error)) if error_code(&error).is_some_and(|code| code == READ_ONLY) => {
                NotReady::ReadOnly
            }
            // Another host may have taken over.
            Ok(Err(DbErr::Conn(error)))
                if self.0.server.as_ref().is_some_and(|it| it.has_several_hosts()) =>
            {
                NotReady::Unreachable(error.to_string())
            }
            Ok(answer) => return answer,
            Err(_) => NotReady::Unreachable(format!("no answer came in {} s", DEADLINE.as_secs())),
        };
        self.give_up(generation, &cause);
        Err(failure(cause.to_string()))
    }

    fn give_up(&self, generation: u64, cause: &NotReady) {
        let mut state = self.0.state.write();
        if state.generation != generation || state.failure.is_some() {
            return;
        }
        state.failure = Some(cause.clone());
        tracing::warn!("requests fail until the database is back: {cause}");
        tokio::spawn(timeout(CLOSE_TIMEOUT, state.pool.clone().close()));
        let connections = state.pool.get_postgres_connection_pool().options().get_max_connections();
        tokio::spawn(reconnect(Arc::downgrade(&self.0), connections));
        // Reads would otherwise stay on the standby, which lags, after writes have moved on.
        if let (NotReady::ReadOnly, Some(reads)) = (cause, &self.0.reads) {
            let generation = reads.0.state.read().generation;
            reads.give_up(generation, cause);
        }
    }
}

async fn reconnect(pool: Weak<Shared>, connections: u32) {
    while let Some(pool) = pool.upgrade()
        && let Some(server) = &pool.server
    {
        match server.check(Purpose::Serve).await {
            Ok(route) => {
                let is_pooled = route.is_pooled;
                let connected = postgres::pool(route, connections, Purpose::Serve);
                let mut state = pool.state.write();
                *state = State {
                    pool: connected,
                    is_pooled,
                    generation: state.generation + 1,
                    failure: None,
                };
                tracing::info!("the database answers again");
                return;
            }
            Err(cause) => {
                if pool.state.write().failure.replace(cause.clone()).as_ref() != Some(&cause) {
                    tracing::warn!("cannot use {server}: {cause}");
                }
            }
        }
        sleep(BETWEEN_ATTEMPTS).await;
    }
}

fn failure(cause: String) -> DbErr {
    DbErr::Conn(RuntimeErr::Internal(cause))
}

/// Each of its statements has the pool's deadline. Dropping it rolls it back.
pub struct Transaction {
    open: DatabaseTransaction,
    pool: DeadlinePool,
}

impl Transaction {
    pub async fn commit(self) -> Result<(), DbErr> {
        self.pool.with_deadline(self.open.commit()).await
    }

    pub async fn rollback(self) -> Result<(), DbErr> {
        self.pool.with_deadline(self.open.rollback()).await
    }
}

/// Runs one statement of a pool. The driver prepares a statement and runs it in two exchanges, which
/// only a transaction keeps in the same session of a pooler.
macro_rules! in_pool {
    ($pool:ident.$method:ident($sql:ident)) => {
        if $pool.is_pooled() {
            let transaction = Box::pin($pool.begin()).await?;
            let answer = transaction.$method($sql).await?;
            Box::pin(transaction.commit()).await.map(|()| answer)
        } else {
            $pool.with_deadline($pool.pool().$method($sql)).await
        }
    };
}

macro_rules! in_transaction {
    ($transaction:ident.$method:ident($sql:ident)) => {
        $transaction.pool.with_deadline($transaction.open.$method($sql)).await
    };
}

/// Passes each statement on to the macro `$run`.
macro_rules! connection {
    ($type:ty, $run:ident, |$this:ident| $pool:expr) => {
        #[async_trait]
        impl ConnectionTrait for $type {
            fn get_database_backend(&self) -> DbBackend {
                let $this = self;
                $pool.0.backend
            }

            async fn execute_raw(&self, sql: Statement) -> Result<ExecResult, DbErr> {
                $run!(self.execute_raw(sql))
            }

            async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
                $run!(self.execute_unprepared(sql))
            }

            async fn query_one_raw(&self, sql: Statement) -> Result<Option<QueryResult>, DbErr> {
                $run!(self.query_one_raw(sql))
            }

            async fn query_all_raw(&self, sql: Statement) -> Result<Vec<QueryResult>, DbErr> {
                $run!(self.query_all_raw(sql))
            }
        }
    };
}

connection!(DeadlinePool, in_pool, |pool| pool);
connection!(Transaction, in_transaction, |transaction| transaction.pool);
