//! Carries each watched game's news to its watchers, the players first.
//!
//! Waking thousands of spectators at once would put the players' next move behind all of them. So
//! a large audience is woken a few at a time, by a task that lets others run in between.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use domain::{GameId, Version};
use parking_lot::RwLock;
use tokio::sync::broadcast::error::TryRecvError;
use tokio::sync::{Notify, broadcast};

use super::Passage;
use crate::store::Head;

/// How much news a watcher may fall behind. A sender never waits for one.
const BACKLOG: usize = 32;
/// This many watchers are woken at once.
const ROW: usize = 16;

/// What a game's watchers are told.
#[derive(Clone)]
pub enum News {
    /// The event of this version, and the game right after it.
    Step(Version, Arc<Passage>),
    /// The game has been folded anew, up to this event. `None` if it is gone from the log.
    Head(Option<Head>),
}

/// A feed exists only while someone listens.
#[derive(Default, Clone)]
pub struct Feeds(Arc<RwLock<HashMap<GameId, Arc<Feed>>>>);

struct Feed {
    news: broadcast::Sender<News>,
    /// Where the players and the first few spectators wait.
    front: Notify,
    /// Where the others wait. It wakes them in the order in which they came.
    gallery: Notify,
    has_gallery: AtomicBool,
    /// How many more to wake in the gallery. The usher is at work while this is above zero.
    unwoken: AtomicUsize,
}

impl Feeds {
    pub fn listen(&self, id: GameId) -> Listener {
        let mut feeds = self.0.write();
        let feed = feeds.entry(id).or_insert_with(|| {
            Arc::new(Feed {
                news: broadcast::Sender::new(BACKLOG),
                front: Notify::new(),
                gallery: Notify::new(),
                has_gallery: false.into(),
                unwoken: 0.into(),
            })
        });
        let is_in_front = feed.news.receiver_count() < ROW;
        feed.has_gallery.fetch_or(!is_in_front, Ordering::SeqCst);
        let receiver = Some(feed.news.subscribe());
        Listener { feeds: self.clone(), id, feed: feed.clone(), receiver, is_in_front }
    }

    /// `news` is made only if someone listens.
    pub(super) fn send(&self, id: GameId, news: impl FnOnce() -> News) {
        let Some(feed) = self.0.read().get(&id).cloned() else { return };
        let Ok(listeners) = feed.news.send(news()) else { return };
        feed.front.notify_waiters();
        if feed.has_gallery.load(Ordering::SeqCst)
            && feed.unwoken.swap(listeners, Ordering::SeqCst) == 0
        {
            tokio::spawn(feed.usher());
        }
    }

    pub fn has(&self, id: GameId) -> bool {
        self.0.read().contains_key(&id)
    }

    pub fn ids(&self) -> Vec<GameId> {
        self.0.read().keys().copied().collect()
    }
}

impl Feed {
    async fn usher(self: Arc<Self>) {
        loop {
            let unwoken = self.unwoken.fetch_sub(1, Ordering::SeqCst) - 1;
            self.gallery.notify_one();
            if unwoken == 0 {
                return;
            }
            if unwoken.is_multiple_of(ROW) {
                tokio::task::yield_now().await;
            }
        }
    }
}

pub struct Listener {
    feeds: Feeds,
    id: GameId,
    feed: Arc<Feed>,
    /// `None` only while being dropped.
    receiver: Option<broadcast::Receiver<News>>,
    is_in_front: bool,
}

impl Listener {
    /// For a player, however late they came.
    pub const fn move_to_front(&mut self) {
        self.is_in_front = true;
    }

    /// The next news, or `None` when some was missed. The newest is never missed.
    pub async fn next(&mut self) -> Option<News> {
        let receiver = self.receiver.as_mut()?;
        let bell = if self.is_in_front { &self.feed.front } else { &self.feed.gallery };
        loop {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) => {}
                news => return news.ok(),
            }
            // Join the queue and then look again, or news in between would wake nobody.
            let mut rung = pin!(bell.notified());
            if !rung.as_mut().enable() && receiver.is_empty() {
                rung.await;
            }
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut feeds = self.feeds.0.write();
        self.receiver = None;
        if self.feed.news.receiver_count() == 0 {
            feeds.remove(&self.id);
        }
    }
}
