//! Opens the database with settings that make a commit durable, and migrates it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use migration::{Migrator, MigratorTrait};
use sea_orm::sqlx::Executor;
use sea_orm::sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sea_orm::{ConnectOptions, ConnectionTrait, DatabaseTransaction, DbBackend, TransactionTrait};
use tokio::sync::Semaphore;

use super::{Link, Store};

/// How long a request waits for a connection before it is UNAVAILABLE.
const PATIENCE: Duration = Duration::from_secs(3);
/// How long a node gives PostgreSQL for a statement, that wait included.
const DEADLINE: Duration = Duration::from_secs(4);
/// Makes PostgreSQL drop the work that a node has given up on, and with it the locks.
const DROP_ABANDONED_WORK: &str =
    "SET statement_timeout = '5s'; SET idle_in_transaction_session_timeout = '5s'";
/// Lifts that for one transaction.
pub(super) const TAKE_YOUR_TIME: &str =
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0";

const SQLITE_READERS: u32 = 4;
const POSTGRES_READERS: u32 = 8;

impl Store {
    /// Creates a SQLite file that is missing, and brings the schema up to date.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let store = Self::connect(url, true).await?;
        store.migrate().await.context("cannot migrate the database")?;
        Ok(store)
    }

    /// Opens a database that a server of this release has set up, and changes nothing.
    pub async fn open_existing(url: &str) -> anyhow::Result<Self> {
        let store = Self::connect(url, false).await?;
        let applied = applied_migrations(&store.reads).await.with_context(|| {
            format!("{} is not a Gridfold database. `gridfold serve` sets one up", describe(url))
        })?;
        check_not_newer("the database", &applied)?;
        if applied.len() < Migrator::migrations().len() {
            bail!("the database is from an older release. Run `gridfold serve` once to migrate it");
        }
        Ok(store)
    }

    pub fn is_postgres(&self) -> bool {
        self.reads.get_database_backend() == DbBackend::Postgres
    }

    /// A node creates a missing file, and does not wait long. An operator's command is the reverse.
    pub(super) async fn connect(url: &str, is_node: bool) -> anyhow::Result<Self> {
        let store = match url.split_once(':') {
            Some(("sqlite", path)) if path.contains(":memory:") || path.contains("mode=memory") => {
                bail!("a database in memory would lose every game. Name a file: sqlite://PATH")
            }
            Some(("sqlite", _)) => Self::connect_sqlite(url, is_node).await,
            Some(("postgres" | "postgresql", _)) => Self::connect_postgres(url, is_node).await,
            _ => bail!("the database URL must start with sqlite:// or postgres://"),
        };
        // The driver's message may quote the URL, password and all.
        let hide_password = |error: sea_orm::DbErr| error.to_string().replace(url, &describe(url));
        store.map_err(|error| {
            anyhow::anyhow!("cannot open {}: {}", describe(url), hide_password(error))
        })
    }

    async fn connect_sqlite(url: &str, create: bool) -> Result<Self, sea_orm::DbErr> {
        let pool = |connections| {
            let mut options = options(url, connections);
            options.test_before_acquire(false).map_sqlx_sqlite_opts(move |sqlite| {
                sqlite
                    .create_if_missing(create)
                    .journal_mode(SqliteJournalMode::Wal)
                    .synchronous(SqliteSynchronous::Full)
                    // Erased names and messages are overwritten, not left in free pages.
                    .pragma("secure_delete", "on")
                    // A statement's undo journal would otherwise spill into a file.
                    .pragma("temp_store", "memory")
                    // In pages. A page that is rewritten move after move is copied back once.
                    .pragma("wal_autocheckpoint", "8192")
                    // In KiB: room for the last page of a thousand games in play, and the indexes.
                    .pragma("cache_size", "-8192")
            });
            Link::open(options, None)
        };
        let writes = pool(1).await?;
        Ok(Self::new(writes, pool(SQLITE_READERS).await?, SQLITE_READERS))
    }

    fn new(writes: Link, reads: Link, readers: u32) -> Self {
        let reading_many = Arc::new(Semaphore::new(readers as usize / 2));
        Self { reads, reading_many, writes, large_boards: Arc::default() }
    }

    async fn connect_postgres(url: &str, is_node: bool) -> Result<Self, sea_orm::DbErr> {
        let pool = |connections| {
            let mut options = options(url, connections);
            options.test_before_acquire_if_idle_for(Duration::from_millis(500));
            if is_node {
                options.map_sqlx_postgres_pool_opts(|pool| {
                    pool.after_connect(|db, _| {
                        Box::pin(async { db.execute(DROP_ABANDONED_WORK).await.map(drop) })
                    })
                });
            }
            Link::open(options, is_node.then_some(DEADLINE))
        };
        // Two pools, so that a flood of queries cannot keep a move from being written.
        let store = Self::new(pool(4).await?, pool(POSTGRES_READERS).await?, POSTGRES_READERS);
        let setting = store.writes.query_one_raw(store.sql("SHOW synchronous_commit", [])).await?;
        if setting.is_some_and(|row| row.try_get_by_index::<String>(0).is_ok_and(|it| it == "off"))
        {
            let advice = "synchronous_commit is off, so a crash could lose acknowledged moves";
            return Err(sea_orm::DbErr::Custom(advice.into()));
        }
        Ok(store)
    }

    /// A transaction under a lock on PostgreSQL, so that nodes starting together migrate once.
    pub(super) async fn begin_migrating(&self) -> Result<DatabaseTransaction, sea_orm::DbErr> {
        let transaction = self.writes.pool().begin().await?;
        if self.is_postgres() {
            transaction.execute_unprepared(TAKE_YOUR_TIME).await?;
            let lock = "SELECT pg_advisory_xact_lock(hashtext('gridfold migrations'))";
            transaction.execute_unprepared(lock).await?;
        }
        Ok(transaction)
    }

    async fn migrate(&self) -> anyhow::Result<()> {
        let transaction = self.begin_migrating().await?;
        Migrator::install(&transaction).await?;
        check_not_newer("the database", &applied_migrations(&transaction).await?)?;
        Migrator::up(&transaction, None).await?;
        Ok(transaction.commit().await?)
    }
}

fn options(url: &str, connections: u32) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).acquire_timeout(PATIENCE).sqlx_logging(false);
    options
}

async fn applied_migrations(db: &impl ConnectionTrait) -> anyhow::Result<Vec<String>> {
    let select =
        sea_orm::sea_query::Query::select().column("version").from("seaql_migrations").take();
    let rows = db.query_all(&select).await?;
    Ok(rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?)
}

pub(super) fn check_not_newer(what: &str, applied: &[String]) -> anyhow::Result<()> {
    let known = Migrator::migrations();
    match applied.iter().find(|name| known.iter().all(|migration| migration.name() != *name)) {
        Some(name) => {
            bail!("{what} is from a newer release (it has {name}). Upgrade Gridfold")
        }
        None => Ok(()),
    }
}

/// The URL without its password or options.
pub(super) fn describe(url: &str) -> String {
    let url = match (url.split_once("://"), url.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, place))) if scheme != "sqlite" => {
            format!("{scheme}://{place}")
        }
        _ => url.to_owned(),
    };
    url.split('?').next().unwrap_or_default().to_owned()
}
