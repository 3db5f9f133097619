//! The real binary, with its metrics and its log in view.

use std::fs::{self, File};

use tempfile::TempDir;

use super::{Client, Database, Process, Value, gridfold};

pub struct Monitored {
    pub node: Process,
    pub database: Database,
    metrics: Client,
    folder: TempDir,
}

impl Monitored {
    pub fn start(flags: &[&str]) -> Self {
        let (database, folder) = (Database::sqlite(), tempfile::tempdir().unwrap());
        let mut serve = gridfold();
        serve.args(["serve", "--metrics-listen", "127.0.0.1:0", "--database-url", &database.url]);
        serve.args(["--log", "trace", "--log-format", "json"]).args(flags);
        serve.env("NO_PROXY", "127.0.0.1").stderr(File::create(folder.path().join("log")).unwrap());
        let mut node = Process::start(&mut serve);
        let metrics = Client::new(&node.next_url());
        Self { node, database, metrics, folder }
    }

    pub async fn exposition(&self) -> String {
        self.metrics.get("").await.text().await.unwrap()
    }

    /// The value of a series, such as `gridfold_refusals_total{code="STALE"}`.
    pub async fn metric(&self, series: &str) -> f64 {
        let text = self.exposition().await;
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
    }

    pub fn log(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.folder.path().join("log")).unwrap();
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole_lines.map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}
