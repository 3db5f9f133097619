//! Opens the database with settings that make a commit durable, and migrates it.

mod libpq;
pub(super) mod postgres;
mod sqlite;
mod tls;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use migration::{Migrator, MigratorTrait};
use sea_orm::sqlx::postgres::PgListener;
use sea_orm::{ConnectionTrait, DatabaseTransaction, DbBackend, TransactionTrait};
use tokio::sync::Semaphore;

use super::{DeadlinePool, Store};

/// How long a request waits for a connection before it is UNAVAILABLE.
pub(super) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// Lifts a node's timeouts for one transaction.
pub(super) const LIFT_TIMEOUTS: &str =
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0";

const SQLITE_READERS: u32 = 4;
const POSTGRES_READERS: u32 = 8;
const POSTGRES_WRITERS: u32 = 4;

/// What a database is opened for, which decides what is asked of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Creates a missing file, does not wait long, and needs every commit to last.
    Serve,
    Restore,
    /// Takes the database as it is, so that one which is unfit to serve can still be backed up.
    Command,
}

/// What a database URL names.
enum Location {
    Sqlite(Box<sqlite::File>),
    Postgres(Arc<postgres::Server>),
}

impl Location {
    /// No error quotes a URL that may hold a password.
    fn parse(url: &str) -> anyhow::Result<Self> {
        let location = match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::File::parse(url).map(Box::new).map(Self::Sqlite),
            Some(("postgres" | "postgresql", rest)) if rest.starts_with("//") => {
                postgres::Server::parse(&rest[2..]).map(Arc::new).map(Self::Postgres)
            }
            _ => bail!("the database URL must start with sqlite:// or postgres://"),
        };
        location.context("cannot use the database URL")
    }

    fn name(&self) -> String {
        match self {
            Self::Sqlite(file) => file.path().display().to_string(),
            Self::Postgres(server) => server.to_string(),
        }
    }
}

impl Store {
    /// Creates a SQLite file that is missing, and brings the schema up to date.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let (store, name) = (Self::connect(url, Purpose::Serve).await?, Self::name_of(url)?);
        match store.migrate().await.with_context(|| format!("cannot migrate {name}"))? {
            true => tracing::info!("created a new database at {name}"),
            false => tracing::info!("using the database at {name}"),
        }
        Ok(store)
    }

    /// Has it LISTEN at `url`, if there is one, where its own leads through a pooler.
    pub async fn listening_at(mut self, url: Option<&str>) -> anyhow::Result<Self> {
        if let Some(url) = url {
            let (Location::Postgres(server), true) = (Location::parse(url)?, self.is_postgres())
            else {
                bail!("--direct-database-url is only for PostgreSQL");
            };
            let route = server
                .check(Purpose::Restore)
                .await
                .with_context(|| format!("cannot open {server}"))?;
            ensure!(
                !route.is_pooled,
                "--direct-database-url leads through a pooler. Name PostgreSQL itself"
            );
            self.direct = Some(server);
        } else if self.reads.is_pooled() {
            tracing::warn!(
                "the database is behind a pooler. With several nodes, set --direct-database-url, or a move takes up to a second to reach the others"
            );
        }
        Ok(self)
    }

    /// A connection that can wait for notifications.
    pub async fn listener(&self) -> anyhow::Result<PgListener> {
        let pool = match &self.direct {
            Some(server) => {
                postgres::pool(server.check(Purpose::Restore).await?, 1, Purpose::Command)
            }
            None if self.reads.is_pooled() => bail!("LISTEN does not work through a pooler"),
            None => self.reads.pool(),
        };
        Ok(PgListener::connect_with(pool.get_postgres_connection_pool()).await?)
    }

    /// Opens a database that a server of this release has set up, and changes nothing.
    pub async fn open_existing(url: &str) -> anyhow::Result<Self> {
        let (store, name) = (Self::connect(url, Purpose::Command).await?, Self::name_of(url)?);
        let applied = applied_migrations(&store.reads).await.with_context(|| {
            format!("{name} is not a Gridfold database. `gridfold serve` sets one up")
        })?;
        check_not_newer("the database", &applied)?;
        if applied.len() < Migrator::migrations().len() {
            bail!("the database is from an older release. Start the server once to migrate it");
        }
        Ok(store)
    }

    /// For messages: a file's absolute path, or a URL with no user, password or options.
    pub fn name_of(url: &str) -> anyhow::Result<String> {
        Ok(Location::parse(url)?.name())
    }

    /// The absolute path of the file that a SQLite URL names.
    pub fn file_of(url: &str) -> Option<PathBuf> {
        match Location::parse(url) {
            Ok(Location::Sqlite(file)) => Some(file.path().into()),
            _ => None,
        }
    }

    pub fn is_postgres(&self) -> bool {
        self.reads.get_database_backend() == DbBackend::Postgres
    }

    pub(super) async fn connect(url: &str, purpose: Purpose) -> anyhow::Result<Self> {
        let location = Location::parse(url)?;
        let store = match &location {
            Location::Sqlite(file) => Self::connect_sqlite(file, purpose).await,
            Location::Postgres(server) => Self::connect_postgres(server, purpose).await,
        };
        store.with_context(|| format!("cannot open {}", location.name()))
    }

    async fn connect_sqlite(file: &sqlite::File, purpose: Purpose) -> anyhow::Result<Self> {
        if purpose == Purpose::Serve {
            file.create_private()?;
        }
        let writes = DeadlinePool::plain(file.pool(1).await?);
        Ok(Self::new(writes, DeadlinePool::plain(file.pool(SQLITE_READERS).await?), SQLITE_READERS))
    }

    /// Two pools, so that a flood of queries cannot keep a move from being written.
    async fn connect_postgres(
        server: &Arc<postgres::Server>,
        purpose: Purpose,
    ) -> anyhow::Result<Self> {
        let route = server.check(purpose).await?;
        let pool = |connections, reads| {
            let pool = postgres::pool(route.clone(), connections, purpose);
            let server = (purpose == Purpose::Serve).then(|| server.clone());
            DeadlinePool::new(pool, route.is_pooled, server, reads)
        };
        let reads = pool(POSTGRES_READERS, None);
        Ok(Self::new(pool(POSTGRES_WRITERS, Some(reads.clone())), reads, POSTGRES_READERS))
    }

    fn new(writes: DeadlinePool, reads: DeadlinePool, readers: u32) -> Self {
        let long_reads = Arc::new(Semaphore::new(readers as usize / 2));
        // The node may have been killed just after an erasure.
        let has_erased_text = Arc::new(true.into());
        Self {
            reads,
            long_reads,
            writes,
            disk_check: Arc::default(),
            has_erased_text,
            direct: None,
        }
    }

    /// A transaction under a lock on PostgreSQL, so that nodes starting together migrate once.
    pub(super) async fn begin_migrating(&self) -> Result<DatabaseTransaction, sea_orm::DbErr> {
        let transaction = self.writes.pool().begin().await?;
        if self.is_postgres() {
            transaction.execute_unprepared(LIFT_TIMEOUTS).await?;
            transaction.execute_unprepared(postgres::PIN_FOR_TRANSACTION).await?;
            let lock = "SELECT pg_advisory_xact_lock(hashtext('gridfold migrations'))";
            transaction.execute_unprepared(lock).await?;
        }
        Ok(transaction)
    }

    /// Returns whether the database was empty.
    async fn migrate(&self) -> anyhow::Result<bool> {
        let transaction = self.begin_migrating().await?;
        Migrator::install(&transaction).await?;
        let applied = applied_migrations(&transaction).await?;
        check_not_newer("the database", &applied)?;
        Migrator::up(&transaction, None).await?;
        transaction.commit().await?;
        Ok(applied.is_empty())
    }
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
