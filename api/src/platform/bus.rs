//! Hints that something has changed, on this node and between nodes.
//!
//! A hint carries no data and may be lost. Whoever acts on one reads the database, and also polls.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use sea_orm::ConnectionTrait;
use sea_orm::sqlx::postgres::PgListener;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, broadcast};

use super::hub::{Hub, Listener};
use super::jobs::{Jobs, SECOND};
use super::secret::random_id;
use super::store::Store;

const CHANNEL: &str = "gridfold";
/// Keeps a notification under PostgreSQL's limit of 8,000 bytes.
const HINTS_PER_NOTIFY: usize = 150;
const MAX_UNSENT: usize = 10_000;

/// A topic of at most 24 letters, and the id of what has changed in it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hint(pub Cow<'static, str>, pub i64);

impl Hint {
    pub const fn new(topic: &'static str, id: i64) -> Self {
        Self(Cow::Borrowed(topic), id)
    }
}

pub struct Bus {
    pub node_id: i64,
    store: Store,
    has_peers: AtomicBool,
    listeners: Hub<Hint, ()>,
    from_peers: broadcast::Sender<Arc<[Hint]>>,
    unsent: Mutex<HashSet<Hint>>,
    has_unsent: Notify,
}

impl Bus {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            node_id: random_id(),
            store,
            has_peers: false.into(),
            listeners: Hub::default(),
            from_peers: broadcast::Sender::new(1_024),
            unsent: Mutex::default(),
            has_unsent: Notify::new(),
        })
    }

    /// Whether other nodes were running at the last heartbeat.
    pub fn has_peers(&self) -> bool {
        self.has_peers.load(Ordering::Relaxed)
    }

    pub fn set_has_peers(&self, has_peers: bool) {
        self.has_peers.store(has_peers, Ordering::Relaxed);
    }

    /// Tells this node and the others. Call it after the commit.
    pub fn send(&self, hint: Hint) {
        self.listeners.send(&hint, ());
        if self.has_peers() && self.store.is_postgres() {
            let mut unsent = self.unsent.lock();
            if unsent.len() < MAX_UNSENT {
                unsent.insert(hint);
            }
            self.has_unsent.notify_one();
        }
    }

    pub fn listen(&self, hint: Hint) -> Listener<Hint, ()> {
        self.listeners.listen(hint)
    }

    /// Every hint from other nodes, in the batches in which they arrive.
    pub fn listen_to_peers(&self) -> broadcast::Receiver<Arc<[Hint]>> {
        self.from_peers.subscribe()
    }

    pub(super) fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        if self.store.is_postgres() {
            jobs.spawn(self.clone().notify_peers());
            let bus = self.clone();
            jobs.spawn(async move {
                loop {
                    if let Err(error) = bus.receive().await {
                        tracing::debug!("not listening for hints: {error}");
                    }
                    tokio::time::sleep(SECOND).await;
                }
            });
        }
    }

    /// NOTIFY takes a database-wide lock at commit, so it is never part of an append.
    async fn notify_peers(self: Arc<Self>) {
        loop {
            self.has_unsent.notified().await;
            let hints: Vec<_> = self.unsent.lock().drain().collect();
            for hints in hints.chunks(HINTS_PER_NOTIFY) {
                let payload = serde_json::json!([self.node_id, hints]).to_string();
                let notify =
                    self.store.sql("SELECT pg_notify($1, $2)", [CHANNEL.into(), payload.into()]);
                if let Err(error) = self.store.reads.execute_raw(notify).await {
                    tracing::debug!("hints were lost: {error}");
                }
            }
        }
    }

    /// Until the connection is lost.
    async fn receive(&self) -> sea_orm::sqlx::Result<()> {
        let pool = self.store.reads.pool();
        let mut listener = PgListener::connect_with(pool.get_postgres_connection_pool()).await?;
        listener.listen(CHANNEL).await?;
        while let Some(notification) = listener.try_recv().await? {
            // A node of another release may send what this one cannot read.
            if let Ok((node, hints)) =
                serde_json::from_str::<(i64, Arc<[Hint]>)>(notification.payload())
                && node != self.node_id
            {
                hints.iter().for_each(|hint| self.listeners.send(hint, ()));
                _ = self.from_peers.send(hints);
            }
        }
        Ok(())
    }
}
