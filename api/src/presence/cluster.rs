//! Each node's heartbeat. It shares the node's roster, and a gap in all of them is an outage.

use std::collections::HashMap;

use std::sync::{Arc, OnceLock};

use domain::{DAY, HOUR, Millis, Outage, SECOND, Timestamp};
use parking_lot::Mutex;

use super::Roster;
use super::nodes::NodeTable;
use crate::platform::Platform;
use crate::platform::error::{Error, Result};
use crate::platform::jobs::{self, Jobs};
use crate::platform::store::is_bad_row;

/// A node that has been silent for this long is taken for dead, and its players for gone.
const SILENCE: Millis = 5 * SECOND;
/// Longer than any clock or deadline runs.
const OUTAGE_MEMORY: Millis = 30 * DAY;

pub struct Cluster {
    platform: Arc<Platform>,
    pub roster: Roster,
    pub nodes: NodeTable,
    /// When this node stopped taking connections.
    stopped_at: OnceLock<Timestamp>,
    /// When the last heartbeat was, and the outages that were known then.
    known: Mutex<(Timestamp, Arc<[Outage]>)>,
    /// Since when the database has been failing this node's writes, unless that is stored as an outage.
    failing_since: Mutex<Option<Timestamp>>,
    /// The revision of the roster in this node's row. Locked for the length of a heartbeat.
    roster_revision: tokio::sync::Mutex<Option<i64>>,
}

impl Cluster {
    pub fn new(platform: &Arc<Platform>) -> Arc<Self> {
        Arc::new(Self {
            platform: platform.clone(),
            roster: Roster::new(platform.config.time.clone()),
            nodes: NodeTable(platform.store.clone()),
            stopped_at: OnceLock::new(),
            known: Mutex::default(),
            failing_since: Mutex::default(),
            roster_revision: Default::default(),
        })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.spawn(super::arrivals::note_all(self.platform.bus.clone(), self.roster.clone()));
        jobs.every(jobs::SECOND / 2, "heartbeat", self, |it| async move { it.beat().await });
        jobs.every(jobs::MINUTE, "forgetting nodes", self, |it| async move {
            it.nodes.forget_nodes(it.platform.now() - HOUR).await
        });
    }

    /// A write that the database fails is an outage, however soon the next one succeeds.
    pub fn note_failure(&self, error: &Error, began: Timestamp) {
        if matches!(error, Error::Database(error) if !is_bad_row(error)) {
            let mut since = self.failing_since.lock();
            *since = Some(since.map_or(began, |earlier| earlier.min(began)));
        }
    }

    pub fn begin_stopping(&self) {
        self.stopped_at.get_or_init(|| self.platform.now());
    }

    pub fn is_stopping(&self) -> bool {
        self.stopped_at.get().is_some()
    }

    /// The recent outages, the one that may have just ended among them.
    pub async fn outages(&self) -> Result<Arc<[Outage]>> {
        let is_current = || {
            self.platform.now().since(self.known.lock().0) <= self.platform.config.outage_after
                && self.failing_since.lock().is_none()
        };
        if !is_current() {
            let mut published = self.roster_revision.lock().await;
            if !is_current() {
                Box::pin(self.beat_once(&mut published)).await?;
            }
        }
        Ok(self.known.lock().1.clone())
    }

    pub async fn beat(&self) -> Result<()> {
        self.beat_once(&mut *self.roster_revision.lock().await).await
    }

    pub async fn sign_off(&self) -> Result<()> {
        let stopped_at = *self.stopped_at.get_or_init(|| self.platform.now());
        self.nodes.write_last_heartbeat(self.platform.bus.node_id, stopped_at).await
    }

    async fn beat_once(&self, published: &mut Option<i64>) -> Result<()> {
        let began = self.platform.now();
        self.try_beat(published).await.inspect_err(|error| self.note_failure(error, began))
    }

    async fn try_beat(&self, published: &mut Option<i64>) -> Result<()> {
        let (table, node_id) = (&self.nodes, self.platform.bus.node_id);
        let nodes = table.heartbeats().await?;
        let now = self.platform.now();

        // A node that starts cannot tell a peer that is alive from one that was killed a moment ago.
        let is_starting = published.is_none();
        let has_stopped = nodes.iter().all(|node| node.has_stopped);
        let config = &self.platform.config;
        let longest_gap = if is_starting { config.outage_at_start } else { config.outage_after };
        let is_gap = |&last: &Timestamp| has_stopped || now.since(last) > longest_gap;
        let silent_since = nodes.iter().map(|node| Timestamp(node.seen_at)).max().filter(is_gap);
        let failing_since = *self.failing_since.lock();
        // The outage goes in before the heartbeat, so a node that sees the one sees the other.
        if let Some(from) = silent_since.into_iter().chain(failing_since).min() {
            table.record_outage(Outage { from, until: now }).await?;
            self.failing_since.lock().take_if(|since| Some(*since) == failing_since);
        }
        let is_stored = nodes.iter().any(|node| node.id == node_id);
        let (revision, roster) = self.roster.publish(published.filter(|_| is_stored));
        table.write_heartbeat(node_id, now, revision, roster).await?;
        *published = Some(revision);
        let mut outages = table.outages_since(now - OUTAGE_MEMORY).await?;
        // The database may have stalled during this very beat. The next one stores that.
        let until = self.platform.now();
        let has_stalled = until.since(now) > self.platform.config.outage_after;
        outages.extend(has_stalled.then_some(Outage { from: now, until }));
        *self.known.lock() = (if has_stalled { until } else { now }, merged(outages).into());

        let (mut alive, mut changed) = (Vec::new(), HashMap::new());
        let peers = nodes.iter().filter(|node| node.id != node_id && !node.has_stopped);
        for peer in peers.filter(|peer| now.since(Timestamp(peer.seen_at)) < SILENCE) {
            alive.push(peer.id);
            if self.roster.revision_of(peer.id) != Some(peer.revision) {
                let roster = table
                    .roster_of(peer.id)
                    .await?
                    .and_then(|json| serde_json::from_str(&json).ok());
                changed.insert(peer.id, (peer.revision, roster.unwrap_or_default()));
            }
        }
        self.roster.update(&alive, changed);
        self.platform.bus.set_has_peers(!alive.is_empty());
        Ok(())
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
