//! A PostgreSQL of the test's own, which it may stop and crash.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use sea_orm::sqlx::{self, AssertSqlSafe, Connection, PgConnection};

use super::signal;
use crate::support::eventually;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;
/// Not the usual one, on which the machine's own PostgreSQL may listen at every address.
const PORT: u16 = 25432;

pub struct Postgres {
    folder: PathBuf,
    /// Where it listens for TCP, if anywhere.
    host: String,
    server: Option<Child>,
}

impl Postgres {
    pub async fn create(disk: &Path) -> Self {
        let mut postgres = Self::at(disk);
        // Small segments, so that the write-ahead log too meets a full disk.
        let options =
            "-D data -U gridfold --auth trust -E UTF8 --locale C --no-sync --wal-segsize 1";
        let output = postgres.program("initdb").args(options.split(' ')).output();
        let output = output.expect("initdb was not found. Run scripts/setup postgres");
        assert!(output.status.success(), "{output:?}");
        postgres.revive().await;
        postgres
    }

    /// A copy of `primary` that follows it.
    pub async fn standby(disk: &Path, primary: &Self) -> Self {
        let mut standby = Self::at(disk);
        let mut copy = standby.program("pg_basebackup");
        let output = copy
            .args(["-D", "data", "-R", "-N", "-c", "fast", "-d", &primary.url()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        standby.revive().await;
        standby
    }

    fn at(disk: &Path) -> Self {
        if is_root() {
            chown(disk, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Self { folder: disk.into(), host: String::new(), server: None }
    }

    /// PgBouncer in transaction mode before it, with so few sessions that clients must share them.
    /// It ends when it is dropped.
    pub async fn pooler(&self) -> Pooler {
        let (folder, port) = (self.folder.display(), PORT + 1);
        let settings = format!(
            "[databases]\npostgres = host={folder} port={PORT} user=gridfold\n[pgbouncer]
listen_port = {port}\nunix_socket_dir = {folder}\nauth_type = any\npool_mode = transaction
default_pool_size = 4\nserver_round_robin = 1\n"
        );
        self.install("pgbouncer.ini", settings);
        // A copy, since the project's folder may be closed to the user that it runs as.
        let program = self.folder.join("pgbouncer");
        let found = std::fs::copy(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../target/tools/pgbouncer"),
            &program,
        );
        found.expect("PgBouncer was not found. Run scripts/setup operations");
        let mut command = self.program(program.to_str().unwrap());
        command.arg("data/pgbouncer.ini").stderr(Stdio::null());
        let url = format!("postgres://gridfold@localhost:{port}/postgres?host={folder}");
        // A process that another test is starting can hold the copy open for a moment.
        let mut process = None;
        eventually("PgBouncer starts", async || {
            process = command.spawn().ok();
            process.is_some()
        })
        .await;
        let socket = self.folder.join(format!(".s.PGSQL.{port}"));
        let pooler = Pooler { url, process: process.unwrap() };
        eventually("PgBouncer listens", async || socket.exists()).await;
        pooler
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.join(format!(".s.PGSQL.{PORT}"))
    }

    pub fn url(&self) -> String {
        format!("postgres://gridfold@localhost:{PORT}/postgres?host={}", self.folder.display())
    }

    /// Starts it whenever it is not running, until it answers.
    pub async fn revive(&mut self) {
        eventually("PostgreSQL answers", async || {
            if self.server.as_mut().is_none_or(|server| server.try_wait().unwrap().is_some()) {
                let mut server = self.program("postgres");
                server.args(["-D", "data", "-p", &PORT.to_string(), "-h", &self.host, "-k"]);
                server.arg(&self.folder);
                self.server = Some(server.stderr(Stdio::null()).spawn().unwrap());
            }
            self.try_execute("SELECT 1").await.is_ok()
        })
        .await;
    }

    /// Restarts it on a loopback address of its own, and returns that with the port.
    pub async fn listen_on_tcp(&mut self) -> (String, u16) {
        self.host = format!("127.{}.{}.1", fastrand::u8(1..), fastrand::u8(..));
        self.restart().await;
        (self.host.clone(), PORT)
    }

    /// Changes a setting while it runs, and returns once new sessions have it.
    pub async fn set(&self, name: &str, value: &str) {
        self.try_execute(&format!("ALTER SYSTEM SET {name} = '{value}'")).await.unwrap();
        self.try_execute("SELECT pg_reload_conf()").await.unwrap();
        let has_it = format!("SELECT 1 WHERE current_setting('{name}') = '{value}'");
        eventually(name, async || self.try_execute(&has_it).await.unwrap() == 1).await;
    }

    /// Puts a file that only it can read in its data folder.
    pub fn install(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.join("data").join(name);
        std::fs::write(&path, content).unwrap();
        std::fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        if is_root() {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    pub async fn restart(&mut self) {
        tokio::task::block_in_place(|| self.stop());
        self.revive().await;
    }

    pub fn stop(&mut self) {
        self.end("INT");
    }

    /// Every process exits where it stands, and the next start recovers from the write-ahead log.
    pub fn crash(&mut self) {
        self.end("QUIT");
    }

    /// Returns the number of rows.
    pub async fn try_execute(&self, sql: &str) -> sqlx::Result<u64> {
        let mut db = PgConnection::connect(&self.url()).await?;
        Ok(sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut db).await?.rows_affected())
    }

    /// A transaction that has run `sql`, and lasts until it is dropped.
    pub async fn hold(&self, sql: &str) -> PgConnection {
        let mut db = PgConnection::connect(&self.url()).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {sql}"))).execute(&mut db).await.unwrap();
        db
    }

    /// The server, then its children.
    pub fn pids(&self) -> Vec<u32> {
        let server = self.server.as_ref().unwrap().id();
        let child = |entry: std::io::Result<std::fs::DirEntry>| {
            let path = entry.ok()?.path();
            let status = std::fs::read_to_string(path.join("status")).ok()?;
            let pid = path.file_name()?.to_str()?.parse().ok();
            pid.filter(|_| status.contains(&format!("\nPPid:\t{server}\n")))
        };
        [server].into_iter().chain(std::fs::read_dir("/proc").unwrap().filter_map(child)).collect()
    }

    fn end(&mut self, name: &str) {
        let Some(mut server) = self.server.take() else { return };
        if server.try_wait().unwrap().is_none() {
            signal(&server, name);
        }
        server.wait().unwrap();
    }

    /// Debian's newest, or else the one on the PATH.
    fn program(&self, name: &str) -> Command {
        let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let programs = versions.map(|version| version.path().join("bin").join(name));
        let mut command =
            Command::new(programs.filter(|path| path.exists()).max().unwrap_or(name.into()));
        command.current_dir(&self.folder);
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

pub struct Pooler {
    pub url: String,
    process: Child,
}

impl Drop for Pooler {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn is_root() -> bool {
    Path::new("/proc/self").metadata().unwrap().uid() == 0
}
