//! Players who retry and watchers who resume, at a number of tables.

mod line;
mod player;
mod table;
mod watcher;

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::history::Story;
use crate::support::{Client, PATIENCE, eventually};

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
    /// Something has gone wrong. Every game stops where it is, so that the history is still checked.
    alarm: CancellationToken,
    /// The acknowledgements at each table, and from each node.
    at_tables: [AtomicU64; TABLES],
    from_nodes: [AtomicU64; 2],
    unavailable: AtomicU64,
    retries: AtomicU64,
    resignations: AtomicU64,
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
        let moving = async {
            while !has_moved() && !self.is_alarmed() {
                sleep(Duration::from_millis(25)).await;
            }
        };
        if timeout(PATIENCE, moving).await.is_err() {
            println!("not every game went on after {after}");
            self.hall.alarm.cancel();
        }
    }

    pub fn is_alarmed(&self) -> bool {
        self.hall.alarm.is_cancelled()
    }

    /// How many replies have been UNAVAILABLE.
    pub fn unavailable(&self) -> u64 {
        read(&self.hall.unavailable)
    }

    pub fn retries(&self) -> u64 {
        read(&self.hall.retries)
    }

    /// Stops every game where it is, once a resignation has been acknowledged.
    pub async fn break_off_after_a_resignation(&self) {
        eventually("a player resigns", async || read(&self.hall.resignations) > 0).await;
        self.hall.alarm.cancel();
    }

    /// Lets every game end.
    pub async fn leave(self) -> Vec<Story> {
        self.hall.is_closing.store(true, Ordering::Relaxed);
        let mut ending = pin!(self.tables.join_all());
        if let Ok(stories) = timeout(PATIENCE, &mut ending).await {
            return stories.concat();
        }
        self.hall.alarm.cancel();
        ending.await.concat()
    }
}

fn read(counter: &AtomicU64) -> u64 {
    counter.load(Ordering::Relaxed)
}

fn count(counter: &AtomicU64) {
    counter.fetch_add(1, Ordering::Relaxed);
}
