//! An empty database for each test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use reqwest::Url;
use sea_orm::{ConnectionTrait, DbErr, Statement};
use tempfile::TempDir;

/// The PostgreSQL named by `GRIDFOLD_TEST_DATABASE_URL`, or else one for this run alone. That one
/// stops when this process ends and so closes its standard input.
static POSTGRES: LazyLock<(String, Option<Child>)> = LazyLock::new(|| {
    if let Ok(url) = std::env::var("GRIDFOLD_TEST_DATABASE_URL") {
        return (url, None);
    }
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/with-postgres"))
        .args(["--throwaway", "sh", "-c", "echo \"$GRIDFOLD_DATABASE_URL\"; cat >/dev/null"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let url = BufReader::new(script.stdout.take().unwrap()).lines().next();
    (url.expect("PostgreSQL did not start").unwrap(), Some(script))
});

pub struct Database {
    pub url: String,
    /// The folder of a SQLite file.
    folder: TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { url: format!("sqlite://{}/gridfold.db", folder.path().display()), folder }
    }

    pub async fn postgres() -> Self {
        Self::postgres_with("").await
    }

    /// `options` are those of `CREATE DATABASE`.
    pub async fn postgres_with(options: &str) -> Self {
        let mut database = Self::sqlite();
        let create = format!("CREATE DATABASE {} {options}", database.name());
        execute(&POSTGRES.0, &create).await.unwrap();
        let mut url = Url::parse(&POSTGRES.0).unwrap();
        url.set_path(&database.name());
        database.url = url.into();
        database
    }

    pub fn is_postgres(&self) -> bool {
        self.url.starts_with("postgres")
    }

    pub async fn execute(&self, sql: &str) -> Result<(), DbErr> {
        execute(&self.url, sql).await
    }

    /// The first column of each row, which must be text.
    pub async fn strings(&self, sql: &str) -> Vec<String> {
        let db = sea_orm::Database::connect(&self.url).await.unwrap();
        let rows =
            db.query_all_raw(Statement::from_string(db.get_database_backend(), sql)).await.unwrap();
        rows.iter().map(|row| row.try_get_by_index(0).unwrap()).collect()
    }

    /// Every value of every table, as text.
    pub async fn dump(&self) -> String {
        let columns = match self.is_postgres() {
            true => {
                "SELECT table_name || ' ' || column_name FROM information_schema.columns WHERE table_schema = 'public'"
            }
            false => {
                "SELECT t.name || ' ' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
            }
        };
        let select = |name: &String| {
            let (table, column) = name.split_once(' ').unwrap();
            let value = format!("CAST(\"{column}\" AS TEXT)");
            let is_binary =
                ["receipt", "png", "hash", "secret_hashes"].contains(&column) || table == "secrets";
            (!is_binary).then(|| format!("SELECT coalesce({value}, '') FROM {table}"))
        };
        let selects: Vec<_> = self.strings(columns).await.iter().filter_map(select).collect();
        self.strings(&selects.join(" UNION ALL ")).await.join("\n")
    }

    pub fn name(&self) -> String {
        let unique = self.folder.path().file_name().unwrap().to_string_lossy();
        format!("gridfold_test_{}", unique.trim_start_matches('.').to_lowercase())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.is_postgres() && POSTGRES.1.is_none() {
            let sql = format!("DROP DATABASE {} WITH (FORCE)", self.name());
            let drop = move || {
                tokio::runtime::Runtime::new().unwrap().block_on(execute(&POSTGRES.0, &sql))
            };
            _ = std::thread::spawn(drop).join();
        }
    }
}

async fn execute(url: &str, sql: &str) -> Result<(), DbErr> {
    let db = sea_orm::Database::connect(url).await?;
    let result = db.execute_unprepared(sql).await;
    db.close().await?;
    result.map(drop)
}
