//! A SQLite file.

use std::fs::OpenOptions;
use std::io;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use sea_orm::DatabaseConnection;
use sea_orm::sqlx::ConnectOptions;
use sea_orm::sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};

use super::ACQUIRE_TIMEOUT;

pub struct File(SqliteConnectOptions);

impl File {
    /// All that stands between `sqlite://` and a `?` is the path, whatever a URL would make of it.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let options: SqliteConnectOptions =
            url.parse().map_err(|error| anyhow!("{error}. Write a ? in a file's name as %3F"))?;
        let path = options.get_filename();
        let is_in_memory =
            [":memory:", "mode=memory", "vfs=memdb"].iter().any(|it| url.contains(it));
        ensure!(
            !is_in_memory && path != "",
            "a database in memory would lose every game. Name a file: sqlite://PATH"
        );
        let path = std::path::absolute(path)?;
        let options = options
            .filename(path)
            .create_if_missing(false)
            .disable_statement_logging()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync leaves the data in the drive's cache.
            .pragma("fullfsync", "on")
            // Erased names and messages are overwritten, not left in free pages.
            .pragma("secure_delete", "on")
            // A statement's undo journal would otherwise spill into a file.
            .pragma("temp_store", "memory")
            // In pages. A page that is rewritten move after move is copied back once.
            .pragma("wal_autocheckpoint", "8192")
            // In KiB: room for the last page of a thousand games in play, and the indexes.
            .pragma("cache_size", "-8192");
        Ok(Self(options))
    }

    pub fn path(&self) -> &Path {
        self.0.get_filename()
    }

    /// Creates the file if it is missing, and closes it to other users, as it holds the signing keys.
    pub fn create_private(&self) -> anyhow::Result<()> {
        // One that exists is not opened: closing it would drop this process's locks on it.
        if !self.path().try_exists()? {
            let mut options = OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.append(true).create(true).open(self.path()).map_err(|error| {
                match error.kind() {
                    io::ErrorKind::NotFound => {
                        anyhow!("its folder does not exist. Create that first")
                    }
                    _ => error.into(),
                }
            })?;
        }
        #[cfg(unix)]
        self.restrict()?;
        Ok(())
    }

    /// SQLite gives the database's mode to the other two when it creates them.
    #[cfg(unix)]
    fn restrict(&self) -> io::Result<()> {
        use std::fs::{Permissions, set_permissions, symlink_metadata};
        use std::os::unix::fs::PermissionsExt;
        let database = self.path().canonicalize()?;
        for suffix in ["", "-wal", "-shm"] {
            let mut path = database.clone();
            path.as_mut_os_string().push(suffix);
            let is_shared = symlink_metadata(&path)
                .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o077 != 0);
            // Only a file's owner may, and some file systems have no modes.
            if is_shared && let Err(error) = set_permissions(&path, Permissions::from_mode(0o600)) {
                tracing::warn!("cannot close {} to other users: {error}", path.display());
            }
        }
        Ok(())
    }

    pub async fn pool(&self, connections: u32) -> anyhow::Result<DatabaseConnection> {
        // SQLite's own message does not say why it is "unable to open" a file.
        self.path().metadata().context("cannot find the file")?;
        let pool = SqlitePoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false);
        let pool = pool.connect_with(self.0.clone()).await;
        Ok(pool.map_err(|error| anyhow!("{error}"))?.into())
    }
}

#[cfg(test)]
mod tests {
    use sea_orm::sqlx;

    use super::*;

    #[tokio::test]
    async fn a_commit_asks_the_drive_to_empty_its_cache() {
        let folder = tempfile::tempdir().unwrap();
        let file = File::parse(&format!("sqlite://{}/games.db", folder.path().display())).unwrap();
        file.create_private().unwrap();
        let pool = file.pool(1).await.unwrap();

        let ask = sqlx::query_scalar::<_, bool>("PRAGMA fullfsync");

        assert!(ask.fetch_one(pool.get_sqlite_connection_pool()).await.unwrap());
    }
}
