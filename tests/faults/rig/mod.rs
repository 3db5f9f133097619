//! Nodes, their database and the wires between them, all of which can be broken.
//!
//! ```text
//! clients → front relay → node → back relay → PostgreSQL → disk
//! ```

mod disk;
mod node;
mod postgres;
mod relay;

use std::process::Command;

pub use disk::Disk;
pub use node::Node;
pub use postgres::Postgres;
pub use relay::{Flow, Relay};

use crate::support::{Client, gridfold};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Sqlite,
    Postgres,
    TwoNodes,
}

/// The fields are dropped in order, each before what it rests on.
pub struct Rig {
    pub nodes: Vec<Node>,
    pub postgres: Option<Postgres>,
    pub disk: Disk,
}

impl Rig {
    pub async fn start(layout: Layout) -> Self {
        let disk = Disk::new();
        let mut rig = Self { nodes: Vec::new(), postgres: None, disk };
        if layout != Layout::Sqlite {
            rig.postgres = Some(Postgres::create(rig.disk.path()).await);
        }
        for _ in 0..if layout == Layout::TwoNodes { 2 } else { 1 } {
            let node = match &rig.postgres {
                Some(postgres) => Node::on_postgres(postgres).await,
                None => Node::at(rig.database_url(), &[]).await,
            };
            rig.nodes.push(node);
        }
        rig
    }

    /// The way to the database that no relay is in.
    pub fn database_url(&self) -> String {
        let sqlite = || format!("sqlite://{}/gridfold.db", self.disk.path().display());
        self.postgres.as_ref().map_or_else(sqlite, Postgres::url)
    }

    /// Someone at each node.
    pub fn visitors(&self) -> Vec<Client> {
        self.nodes.iter().map(Node::visitor).collect()
    }

    /// The processes that write to the disk.
    pub fn writers(&self) -> Vec<u32> {
        let nodes = || self.nodes.iter().map(Node::pid).collect();
        self.postgres.as_ref().map_or_else(nodes, Postgres::pids)
    }

    /// What `gridfold verify` says, if it fails.
    pub fn verify(&self) -> Option<String> {
        let url = self.database_url();
        let output = gridfold().args(["verify", "--database-url", &url]).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        (!output.status.success()).then_some(said)
    }
}

/// Signals a child of this process, which keeps its id until it is waited for.
fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
