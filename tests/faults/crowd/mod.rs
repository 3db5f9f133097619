//! Players who retry and watchers who resume, at a number of tables.

mod line;
mod player;
mod table;
mod watcher;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use fastrand::Rng;
use futures_util::future::join_all;
use tokio::task::JoinSet;

use crate::history::Story;
use crate::support::{Client, eventually};

const TABLES: usize = 8;
/// Fewer than there are seats, so that games on different nodes contend for their ratings.
const MEMBERS: usize = 3;

/// What the tables share.
#[derive(Default)]
struct Hall {
    /// Someone at each node.
    nodes: Vec<Client>,
    members: Vec<Client>,
    is_closing: AtomicBool,
    /// A client has been told something that cannot be true.
    is_surprised: AtomicBool,
    /// The acknowledgements at each table, and from each node.
    at_tables: [AtomicU64; TABLES],
    from_nodes: [AtomicU64; 2],
    unavailable: AtomicU64,
    retries: AtomicU64,
}

pub struct Crowd {
    hall: Arc<Hall>,
    tables: JoinSet<Vec<Story>>,
}

impl Crowd {
    pub async fn gather(nodes: Vec<Client>, random: &mut Rng) -> Self {
        let sign_up = async |number| nodes[0].as_member(&format!("member{number}")).await;
        let members = join_all((0..MEMBERS).map(sign_up)).await;
        let hall = Arc::new(Hall { nodes, members, ..Hall::default() });
        let tables = (0..TABLES).map(|number| table::play(hall.clone(), number, random.fork()));
        Self { tables: tables.collect(), hall }
    }

    /// Waits until every table and every node has had a command acknowledged that was sent from
    /// now on. That is the second at a table, as the first may be on its way.
    pub async fn progress(&self, after: &str) {
        let Hall { at_tables, from_nodes, nodes, .. } = &*self.hall;
        let counts = || at_tables.iter().chain(&from_nodes[..nodes.len()]).map(read);
        let before: Vec<_> = counts().collect();
        let has_moved = || counts().zip(&before).all(|(now, before)| now >= before + 2);
        let what = format!("every game goes on after {after}");
        eventually(&what, async || has_moved() || self.is_surprised()).await;
    }

    pub fn is_surprised(&self) -> bool {
        self.hall.is_surprised.load(Ordering::Relaxed)
    }

    /// How many replies have been UNAVAILABLE.
    pub fn unavailable(&self) -> u64 {
        read(&self.hall.unavailable)
    }

    pub fn retries(&self) -> u64 {
        read(&self.hall.retries)
    }

    /// Lets every game end.
    pub async fn leave(self) -> Vec<Story> {
        self.hall.is_closing.store(true, Ordering::Relaxed);
        self.tables.join_all().await.concat()
    }
}

fn read(counter: &AtomicU64) -> u64 {
    counter.load(Ordering::Relaxed)
}

fn count(counter: &AtomicU64) {
    counter.fetch_add(1, Ordering::Relaxed);
}
