//! Broadcast channels by key, which exist only while someone listens.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLock;
use tokio::sync::broadcast;

/// How many values a listener may fall behind. A sender never waits for one.
const BACKLOG: usize = 32;

type Channels<K, V> = Arc<RwLock<HashMap<K, broadcast::Sender<V>>>>;

pub struct Hub<K, V>(Channels<K, V>);

impl<K, V> Default for Hub<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Hub<K, V> {
    pub fn listen(&self, key: K) -> Listener<K, V> {
        let mut channels = self.0.write();
        let sender = channels.entry(key.clone()).or_insert_with(|| broadcast::Sender::new(BACKLOG));
        Listener { receiver: Some(sender.subscribe()), channels: self.0.clone(), key }
    }

    /// Returns how many listen.
    pub fn send(&self, key: &K, value: V) -> usize {
        self.0.read().get(key).and_then(|sender| sender.send(value).ok()).unwrap_or(0)
    }

    pub fn has(&self, key: &K) -> bool {
        self.0.read().contains_key(key)
    }
}

pub struct Listener<K: Hash + Eq, V> {
    /// `None` only while being dropped.
    receiver: Option<broadcast::Receiver<V>>,
    channels: Channels<K, V>,
    key: K,
}

impl<K: Hash + Eq, V: Clone> Listener<K, V> {
    /// The next value, or `None` when some were missed. The newest is never missed.
    pub async fn next(&mut self) -> Option<V> {
        self.receiver.as_mut()?.recv().await.ok()
    }

    pub fn has_next(&self) -> bool {
        self.receiver.as_ref().is_some_and(|receiver| !receiver.is_empty())
    }

    /// Whether any value has come since the last call.
    pub fn take_any(&mut self) -> bool {
        let fresh = self.receiver.as_ref().map(broadcast::Receiver::resubscribe);
        std::mem::replace(&mut self.receiver, fresh).is_some_and(|old| !old.is_empty())
    }

    /// Waits for any value or, since hints between nodes may be lost, until `period` has passed.
    /// Values that gathered meanwhile count as one.
    pub async fn woken(&mut self, period: Duration) {
        _ = tokio::time::timeout(period, self.next()).await;
        self.take_any();
    }
}

impl<K: Hash + Eq, V> Drop for Listener<K, V> {
    fn drop(&mut self) {
        let mut channels = self.channels.write();
        self.receiver = None;
        if channels.get(&self.key).is_some_and(|sender| sender.receiver_count() == 0) {
            channels.remove(&self.key);
        }
    }
}
