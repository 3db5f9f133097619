//! Whether the database can serve.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use sea_orm::{ConnectionTrait, DbErr};
use tokio::sync::Mutex;

use super::Store;
use super::connect::postgres::{SETTINGS, Settings};
use super::errors::error_code;
use crate::platform::error::Result;

/// The disk is tried at most this often, however often `/readyz` is asked.
const BETWEEN_DISK_CHECKS: Duration = Duration::from_secs(3);
const TRIAL_BYTES: usize = 256 << 10;
/// Makes PostgreSQL write about as much to a temporary file beside its tables. Changing a row would
/// prove less, as it may fit in a page that is already on the disk.
const FILL_A_TEMPORARY_FILE: &str = "SET LOCAL work_mem = '64kB'; SET LOCAL temp_tablespaces = '';
    SELECT count(*) FROM generate_series(1, 18000)";

/// Why a database cannot be trusted with moves.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NotReady {
    #[error("{0}")]
    Unreachable(String),
    #[error("the database is a standby. Promote it, or name the primary")]
    Standby,
    #[error(
        "the database is read-only. Turn default_transaction_read_only off, or name the primary"
    )]
    ReadOnly,
    #[error(
        "commits are waiting for a synchronous standby. Start it, or take it out of \
         synchronous_standby_names"
    )]
    MissingStandby,
    #[error("fsync is off, so a power cut could lose acknowledged moves. Turn it on in PostgreSQL")]
    NoFsync,
    #[error(
        "synchronous_commit is off, and a pooler drops the node's own setting, so a crash could \
         lose acknowledged moves. Turn it on in PostgreSQL"
    )]
    AsynchronousCommit,
    #[error(
        "the database's encoding is {0}, and names and chat need UTF8. Make another with \
         `CREATE DATABASE … ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0`. `gridfold backup` \
         and `gridfold restore` move a site into it"
    )]
    Encoding(String),
    #[error("the database's disk is full")]
    DiskFull,
    #[error("the database cannot write to its disk")]
    Unwritable,
}

impl NotReady {
    /// Without the driver's own words, which may name hosts and users.
    pub fn in_public(&self) -> String {
        match self {
            Self::Unreachable(_) => "the database does not answer".into(),
            other => other.to_string(),
        }
    }
}

impl From<DbErr> for NotReady {
    fn from(error: DbErr) -> Self {
        Self::Unreachable(error.to_string())
    }
}

/// When the disk was last tried, and how that went.
#[derive(Default)]
pub struct DiskCheck(Mutex<Option<(Instant, Result<(), NotReady>)>>);

impl Store {
    pub async fn ping(&self) -> Result<()> {
        self.reads.execute_unprepared("SELECT 1 FROM secrets LIMIT 1").await?;
        Ok(())
    }

    /// Whether a move could be stored now. `/readyz` is public, so this takes no connection for writing.
    pub async fn check_ready(&self) -> Result<(), NotReady> {
        self.writes.check_connected()?;
        if self.is_postgres() {
            let row = self.reads.query_one_raw(self.sql(SETTINGS, [])).await?;
            row.iter().try_for_each(|row| Settings::read(row)?.check_durable())?;
        } else {
            self.ping().await.map_err(|error| NotReady::Unreachable(error.to_string()))?;
        }
        let mut last = self.disk_check.0.lock().await;
        if let Some((_, found)) = last.as_ref().filter(|(at, _)| at.elapsed() < BETWEEN_DISK_CHECKS)
        {
            return found.clone();
        }
        let found = match self.is_postgres() {
            true => self.try_postgres_disk().await,
            false => self.try_sqlite_disk().await,
        };
        *last = Some((Instant::now(), found.clone()));
        found
    }

    async fn try_postgres_disk(&self) -> Result<(), NotReady> {
        const DISK_FULL: &str = "53100";
        /// `temp_file_limit` forbids the trial, which says nothing of the disk.
        const OVER_LIMIT: &str = "53400";
        const IO_ERRORS: [&str; 2] = ["58030", "XX000"];
        let Err(error) = self.reads.execute_unprepared(FILL_A_TEMPORARY_FILE).await else {
            return Ok(());
        };
        match error_code(&error).as_deref() {
            Some(DISK_FULL) => Err(NotReady::DiskFull),
            Some(OVER_LIMIT) => Ok(()),
            Some(code) if IO_ERRORS.contains(&code) => Err(NotReady::Unwritable),
            _ => Err(error.into()),
        }
    }

    /// A real write meets quotas and read-only mounts too, which a count of free blocks would miss.
    async fn try_sqlite_disk(&self) -> Result<(), NotReady> {
        let options = self.reads.pool().get_sqlite_connection_pool().connect_options();
        let write = move || {
            let folder = options.get_filename().canonicalize()?.with_file_name("");
            tempfile::tempfile_in(folder)?.write_all(&vec![1; TRIAL_BYTES])
        };
        let written = tokio::task::spawn_blocking(write).await;
        written.map_err(io::Error::from).flatten().map_err(|error| match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => NotReady::DiskFull,
            _ => NotReady::Unwritable,
        })
    }
}
