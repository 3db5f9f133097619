//! Hints that something has changed, on this node and between nodes.
//!
//! A hint may be lost, so whoever acts on one also polls the database.

mod envelope;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use envelope::Envelopes;
use parking_lot::Mutex;
use sea_orm::ConnectionTrait;
use sea_orm::sqlx::{AssertSqlSafe, Executor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::sync::{Notify, broadcast};
use tokio::time::timeout;

use super::error::Result;
use super::hub::{Hub, Listener};
use super::jobs::{Jobs, SECOND};
use super::secret::random_id;
use super::store::Store;

const CHANNEL: &str = "gridfold";
const MAX_UNSENT: usize = 10_000;
/// A longer attachment is left out.
const ATTACHMENT_BYTES: usize = 2_000;
/// A connection that has been silent for this long is asked whether it is still there.
const SILENCE: Duration = Duration::from_secs(5);

/// A topic of at most 24 letters, and the id of what has changed in it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hint(pub Cow<'static, str>, pub i64);

impl Hint {
    pub const fn new(topic: &'static str, id: i64) -> Self {
        Self(Cow::Borrowed(topic), id)
    }
}

/// A hint between nodes, with JSON that may spare its reader a query.
#[derive(Serialize, Deserialize)]
pub struct News(pub Hint, pub Option<Box<RawValue>>);

#[derive(Default)]
struct Unsent {
    /// In the order of their commits.
    attached: Vec<News>,
    bare: HashSet<Hint>,
}

pub struct Bus {
    pub node_id: i64,
    store: Store,
    envelopes: Envelopes,
    has_peers: AtomicBool,
    listeners: Hub<Hint, ()>,
    from_peers: broadcast::Sender<Arc<[News]>>,
    unsent: Mutex<Unsent>,
    has_unsent: Notify,
}

impl Bus {
    pub async fn new(store: Store) -> Result<Arc<Self>> {
        let node_id = random_id();
        Ok(Arc::new(Self {
            node_id,
            envelopes: Envelopes::new(node_id, &store.secret("id-key").await?),
            store,
            has_peers: false.into(),
            listeners: Hub::default(),
            from_peers: broadcast::Sender::new(1_024),
            unsent: Mutex::default(),
            has_unsent: Notify::new(),
        }))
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
        self.send_with(hint, None);
    }

    /// The same, with an attachment for the other nodes.
    pub fn send_with(&self, hint: Hint, attachment: Option<Box<RawValue>>) {
        self.listeners.send(&hint, ());
        if self.has_peers() && self.store.is_postgres() {
            let mut unsent = self.unsent.lock();
            match attachment.filter(|it| it.get().len() <= ATTACHMENT_BYTES) {
                _ if unsent.attached.len() + unsent.bare.len() >= MAX_UNSENT => {}
                None => _ = unsent.bare.insert(hint),
                attachment => unsent.attached.push(News(hint, attachment)),
            }
            self.has_unsent.notify_one();
        }
    }

    pub fn listen(&self, hint: Hint) -> Listener<Hint, ()> {
        self.listeners.listen(hint)
    }

    /// Every hint from other nodes, in the batches in which they arrive.
    pub fn listen_to_peers(&self) -> broadcast::Receiver<Arc<[News]>> {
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
            // The rest of the same group commit is about to be sent.
            tokio::task::yield_now().await;
            let Unsent { attached, bare } = std::mem::take(&mut *self.unsent.lock());
            let news = attached.into_iter().chain(bare.into_iter().map(|hint| News(hint, None)));
            let payloads = self.envelopes.seal(news);
            if payloads.is_empty() {
                continue;
            }
            let sql = "SELECT pg_notify($1, payload) FROM unnest($2) AS payload";
            let notify = self.store.sql(sql, [CHANNEL.into(), payloads.into()]);
            if let Err(error) = self.store.reads.execute_raw(notify).await {
                tracing::debug!("hints were lost: {error}");
            }
        }
    }

    /// Until the connection is lost.
    async fn receive(&self) -> anyhow::Result<()> {
        let mut listener = self.store.listener().await?;
        let listen = format!("LISTEN {CHANNEL}");
        listener.listen(CHANNEL).await?;
        loop {
            let Ok(notification) = timeout(SILENCE, listener.try_recv()).await else {
                timeout(SILENCE, listener.execute(AssertSqlSafe(listen.as_str()))).await??;
                continue;
            };
            let Some(notification) = notification? else { return Ok(()) };
            if let Some(news) = self.envelopes.open(notification.payload()) {
                news.iter().for_each(|it| _ = self.listeners.send(&it.0, ()));
                _ = self.from_peers.send(news.into());
            }
        }
    }
}
