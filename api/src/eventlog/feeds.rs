//! Broadcasts each watched stream's updates to its watchers.
//!
//! Players and the first few spectators are woken at once, and the others as a [`Crowd`].

use std::collections::HashMap;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::RwLock;

use tokio::sync::{Notify, broadcast};

use super::{EventBatch, Head, Log, State};
use crate::platform::crowd::{Crowd, GROUP, wait_until};

/// How many updates a watcher may fall behind. A sender never waits for one.
const BACKLOG: usize = 32;

#[derive(Clone)]
pub(super) enum Update<S: State> {
    /// One new event.
    Event(Arc<EventBatch<S>>),
    /// The stream has been folded anew, up to this event. `None` if it is gone from the log.
    Refolded(Option<Head>),
}

/// By the bits of the stream's id. A feed exists only while someone listens.
#[derive(Clone)]
pub(super) struct Feeds<S: State>(Arc<RwLock<HashMap<i64, Arc<Feed<S>>>>>);

struct Feed<S: State> {
    id: S::Id,
    updates: broadcast::Sender<Update<S>>,
    /// Wakes the listeners that have priority, all at once.
    priority: Notify,
    spectators: Arc<Crowd>,
    has_spectators: AtomicBool,
}

impl<S: State> Log<S> {
    /// While the listener lives, the cached stream is kept in step with the other nodes.
    pub fn listen(&self, id: S::Id) -> Listener<S> {
        let mut feeds = self.feeds.0.write();
        let feed = feeds.entry(S::id_bits(id)).or_insert_with(|| {
            Arc::new(Feed {
                id,
                updates: broadcast::Sender::new(BACKLOG),
                priority: Notify::new(),
                spectators: Arc::default(),
                has_spectators: false.into(),
            })
        });
        let has_priority = feed.updates.receiver_count() < GROUP;
        feed.has_spectators.fetch_or(!has_priority, Ordering::SeqCst);
        let receiver = Some(feed.updates.subscribe());
        Listener { feeds: self.feeds.clone(), feed: feed.clone(), receiver, has_priority }
    }
}

impl<S: State> Feeds<S> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// `update` is made only if someone listens.
    pub fn send(&self, id: S::Id, update: impl FnOnce() -> Update<S>) {
        let Some(feed) = self.0.read().get(&S::id_bits(id)).cloned() else { return };
        let Ok(listeners) = feed.updates.send(update()) else { return };
        feed.priority.notify_waiters();
        if feed.has_spectators.load(Ordering::SeqCst) {
            feed.spectators.wake(listeners);
        }
    }

    /// The id with these bits, if its stream is watched.
    pub fn watched(&self, bits: i64) -> Option<S::Id> {
        self.0.read().get(&bits).map(|feed| feed.id)
    }

    pub fn ids(&self) -> Vec<S::Id> {
        self.0.read().values().map(|feed| feed.id).collect()
    }
}

pub struct Listener<S: State> {
    feeds: Feeds<S>,
    feed: Arc<Feed<S>>,
    /// `None` only while being dropped.
    receiver: Option<broadcast::Receiver<Update<S>>>,
    pub(super) has_priority: bool,
}

impl<S: State> Listener<S> {
    /// Waits for a change, and counts all that have come so far as that one.
    pub async fn changed(&mut self) {
        self.next().await;
        self.receiver = self.receiver.as_ref().map(broadcast::Receiver::resubscribe);
    }

    /// The next update, or `None` when some were missed. The newest is never missed.
    pub(super) async fn next(&mut self) -> Option<Update<S>> {
        let receiver = self.receiver.as_mut()?;
        let has_update = || !receiver.is_empty();
        match self.has_priority {
            true => wait_until(&self.feed.priority, has_update).await,
            false => self.feed.spectators.wait_until(has_update).await,
        }
        receiver.try_recv().ok()
    }
}

impl<S: State> Drop for Listener<S> {
    fn drop(&mut self) {
        let mut feeds = self.feeds.0.write();
        self.receiver = None;
        if self.feed.updates.receiver_count() == 0 {
            feeds.remove(&S::id_bits(self.feed.id));
        }
    }
}
