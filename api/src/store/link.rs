//! A pool of connections that never waits long for a database that is away.
//!
//! A connection whose peer has vanished neither answers nor fails, and sqlx keeps its place in the
//! pool for as long as TCP keeps trying. So after a silence the whole pool is given up, and
//! statements fail at once until a new one has connected.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{
    ConnAcquireErr, ConnectOptions, ConnectionTrait, Database, DatabaseConnection,
    DatabaseTransaction, DbBackend, DbErr, ExecResult, QueryResult, RuntimeErr, Statement,
    TransactionTrait,
};
use tokio::time::{sleep, timeout};

const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(100);
/// How long the connections of a pool that was given up get to say goodbye.
const PARTING: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Link(Arc<Shared>);

struct Shared {
    options: ConnectOptions,
    backend: DbBackend,
    deadline: Option<Duration>,
    state: RwLock<State>,
}

struct State {
    pool: DatabaseConnection,
    /// Counts the pools, so that a late failure of one is not held against the next.
    generation: u64,
    is_away: bool,
}

impl Link {
    /// Without a `deadline` this is a plain pool, whose statements take as long as they need.
    pub async fn open(options: ConnectOptions, deadline: Option<Duration>) -> Result<Self, DbErr> {
        let pool = Database::connect(options.clone()).await?;
        let backend = pool.get_database_backend();
        let state = RwLock::new(State { pool, generation: 0, is_away: false });
        Ok(Self(Arc::new(Shared { options, backend, deadline, state })))
    }

    /// The present pool. Work on it has no deadline, unless it goes through [`Self::patiently`].
    pub fn pool(&self) -> DatabaseConnection {
        self.0.state.read().pool.clone()
    }

    pub async fn begin(&self) -> Result<Transaction, DbErr> {
        let open = self.patiently(async { self.pool().begin().await }).await?;
        Ok(Transaction { open, link: self.clone() })
    }

    /// Gives `work` until the deadline. A write that misses it may still be stored.
    pub async fn patiently<T>(
        &self,
        work: impl Future<Output = Result<T, DbErr>>,
    ) -> Result<T, DbErr> {
        let Some(deadline) = self.0.deadline else { return work.await };
        let generation = match &*self.0.state.read() {
            State { is_away: true, .. } => return Err(failure("it is away".into())),
            state => state.generation,
        };
        let error = match timeout(deadline, work).await {
            Ok(Err(error @ DbErr::ConnectionAcquire(ConnAcquireErr::Timeout))) => error,
            Ok(answer) => return answer,
            Err(_) => failure(format!("no answer came in {} s", deadline.as_secs())),
        };
        self.give_up(generation);
        Err(error)
    }

    fn give_up(&self, generation: u64) {
        let mut state = self.0.state.write();
        if state.generation == generation && !state.is_away {
            state.is_away = true;
            tracing::warn!("the database does not answer, so requests fail until it does");
            tokio::spawn(timeout(PARTING, state.pool.clone().close()));
            tokio::spawn(reconnect(Arc::downgrade(&self.0), self.0.options.clone()));
        }
    }
}

async fn reconnect(link: Weak<Shared>, options: ConnectOptions) {
    while let Some(link) = link.upgrade() {
        if let Ok(pool) = Database::connect(options.clone()).await {
            let mut state = link.state.write();
            *state = State { pool, generation: state.generation + 1, is_away: false };
            tracing::info!("the database answers again");
            return;
        }
        sleep(BETWEEN_ATTEMPTS).await;
    }
}

fn failure(cause: String) -> DbErr {
    DbErr::Conn(RuntimeErr::Internal(cause))
}

/// Each of its statements has the link's deadline. Dropping it rolls it back.
pub struct Transaction {
    open: DatabaseTransaction,
    link: Link,
}

impl Transaction {
    pub async fn commit(self) -> Result<(), DbErr> {
        self.link.patiently(self.open.commit()).await
    }

    pub async fn rollback(self) -> Result<(), DbErr> {
        self.link.patiently(self.open.rollback()).await
    }
}

/// Passes each statement on to `$db`, under the deadline of `$link`.
macro_rules! patient_connection {
    ($type:ty, |$this:ident| ($link:expr, $db:expr)) => {
        #[async_trait]
        impl ConnectionTrait for $type {
            fn get_database_backend(&self) -> DbBackend {
                let $this = self;
                $link.0.backend
            }

            async fn execute_raw(&self, sql: Statement) -> Result<ExecResult, DbErr> {
                let $this = self;
                $link.patiently($db.execute_raw(sql)).await
            }

            async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
                let $this = self;
                $link.patiently($db.execute_unprepared(sql)).await
            }

            async fn query_one_raw(&self, sql: Statement) -> Result<Option<QueryResult>, DbErr> {
                let $this = self;
                $link.patiently($db.query_one_raw(sql)).await
            }

            async fn query_all_raw(&self, sql: Statement) -> Result<Vec<QueryResult>, DbErr> {
                let $this = self;
                $link.patiently($db.query_all_raw(sql)).await
            }
        }
    };
}

patient_connection!(Link, |link| (link, link.pool()));
patient_connection!(Transaction, |transaction| (transaction.link, transaction.open));
