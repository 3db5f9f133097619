//! Each node's heartbeat, which shares its roster and shows up the times when no node was serving.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use domain::{DAY, HOUR, MINUTE, Millis, Outage, SECOND, Timestamp};
use parking_lot::Mutex;

use crate::app::App;
use crate::error::{Error, Result};
use crate::secret::random_id;
use crate::store::is_bad_row;

/// A node that has been silent for this long is taken for dead, and its players for gone.
const SILENCE: Millis = 5 * SECOND;
/// Longer than any clock or deadline runs.
const OUTAGE_MEMORY: Millis = 30 * DAY;

pub struct Cluster {
    pub node_id: i64,
    has_peers: AtomicBool,
    /// When this node stopped taking connections.
    stopped_at: OnceLock<Timestamp>,
    /// When the last heartbeat was, and the outages that were known then.
    known: Mutex<(Timestamp, Arc<[Outage]>)>,
    /// Since when the database has been failing this node's writes, unless that is stored as an outage.
    failing_since: Mutex<Option<Timestamp>>,
    published: tokio::sync::Mutex<Published>,
}

#[derive(Default)]
struct Published {
    roster_revision: Option<i64>,
    everyone_active_at: Timestamp,
}

impl Cluster {
    pub fn new() -> Self {
        Self {
            node_id: random_id(),
            has_peers: false.into(),
            stopped_at: OnceLock::new(),
            known: Mutex::default(),
            failing_since: Mutex::default(),
            published: Default::default(),
        }
    }

    /// A write that the database fails is an outage, however soon the next one succeeds.
    pub fn note_failure(&self, error: &Error, began: Timestamp) {
        if matches!(error, Error::Database(error) if !is_bad_row(error)) {
            let mut since = self.failing_since.lock();
            *since = Some(since.map_or(began, |earlier| earlier.min(began)));
        }
    }

    pub fn begin_stopping(&self, now: Timestamp) {
        self.stopped_at.get_or_init(|| now);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopped_at.get().is_some()
    }

    pub fn has_peers(&self) -> bool {
        self.has_peers.load(Ordering::Relaxed)
    }
}

impl App {
    /// The recent outages, the one that may have just ended among them.
    pub async fn outages(&self) -> Result<Arc<[Outage]>> {
        let is_current = || {
            self.now().since(self.cluster.known.lock().0) <= self.config.outage_after
                && self.cluster.failing_since.lock().is_none()
        };
        if !is_current() {
            let mut published = self.cluster.published.lock().await;
            if !is_current() {
                Box::pin(self.beat_once(&mut published)).await?;
            }
        }
        Ok(self.cluster.known.lock().1.clone())
    }

    pub async fn beat(&self) -> Result<()> {
        self.beat_once(&mut *self.cluster.published.lock().await).await
    }

    pub async fn sign_off(&self) -> Result<()> {
        self.store.mark_active(&self.roster.take_active(true), self.now()).await?;
        let stopped_at = *self.cluster.stopped_at.get_or_init(|| self.now());
        self.store.write_last_heartbeat(self.cluster.node_id, stopped_at).await
    }

    async fn beat_once(&self, published: &mut Published) -> Result<()> {
        let began = self.now();
        self.try_beat(published).await.inspect_err(|error| self.cluster.note_failure(error, began))
    }

    async fn try_beat(&self, published: &mut Published) -> Result<()> {
        let (store, node_id) = (&self.store, self.cluster.node_id);
        let nodes = store.heartbeats().await?;
        let now = self.now();

        // A node that starts cannot tell a peer that is alive from one that was killed a moment ago.
        let is_starting = published.roster_revision.is_none();
        let has_stopped = nodes.iter().all(|node| node.has_stopped);
        let is_gap = |&last: &Timestamp| {
            has_stopped
                || now.since(last)
                    > if is_starting {
                        self.config.outage_at_start
                    } else {
                        self.config.outage_after
                    }
        };
        let silent_since = nodes.iter().map(|node| Timestamp(node.seen_at)).max().filter(is_gap);
        let failing_since = *self.cluster.failing_since.lock();
        // The outage goes in before the heartbeat, so a node that sees the one sees the other.
        if let Some(from) = silent_since.into_iter().chain(failing_since).min() {
            store.record_outage(Outage { from, until: now }).await?;
            self.cluster.failing_since.lock().take_if(|since| Some(*since) == failing_since);
        }
        let is_stored = nodes.iter().any(|node| node.id == node_id);
        let (revision, roster) =
            self.roster.publish(published.roster_revision.filter(|_| is_stored));
        store.write_heartbeat(node_id, now, revision, roster).await?;
        published.roster_revision = Some(revision);
        let mut outages = store.outages_since(now - OUTAGE_MEMORY).await?;
        // The database may have stalled during this very beat. The next one stores that.
        let until = self.now();
        let has_stalled = until.since(now) > self.config.outage_after;
        outages.extend(has_stalled.then_some(Outage { from: now, until }));
        *self.cluster.known.lock() =
            (if has_stalled { until } else { now }, merged(outages).into());

        let (mut alive, mut changed) = (Vec::new(), HashMap::new());
        let peers = nodes.iter().filter(|node| node.id != node_id && !node.has_stopped);
        for peer in peers.filter(|peer| now.since(Timestamp(peer.seen_at)) < SILENCE) {
            alive.push(peer.id);
            if self.roster.revision_of(peer.id) != Some(peer.revision) {
                let roster = store
                    .roster_of(peer.id)
                    .await?
                    .and_then(|json| serde_json::from_str(&json).ok());
                changed.insert(peer.id, (peer.revision, roster.unwrap_or_default()));
            }
        }
        self.roster.update(&alive, changed);
        self.cluster.has_peers.store(!alive.is_empty(), Ordering::Relaxed);

        let is_round = now.since(published.everyone_active_at) >= MINUTE;
        if is_round {
            published.everyone_active_at = now;
            store.forget_nodes(now - HOUR).await?;
        }
        store.mark_active(&self.roster.take_active(is_round), now).await
    }
}

/// Nodes record their own failures, so outages can overlap. No time may be credited twice.
fn merged(mut outages: Vec<Outage>) -> Vec<Outage> {
    outages.sort_unstable_by_key(|outage| outage.from);
    outages.dedup_by(|next, last| {
        let overlaps = next.from <= last.until;
        if overlaps {
            last.until = last.until.max(next.until);
        }
        overlaps
    });
    outages
}
