//! The event log: streams of any [`State`], a cache of their folds, live feeds, the writer that
//! commits in batches, and the outbox.

mod append;
mod batch;
mod cache;
mod feeds;
mod fold;
mod follower;
pub mod idempotency;
mod large_setups;
pub mod outbox;
mod relay;
pub mod snapshots;
pub mod table;
mod writer;

use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

pub use append::Append;
pub use batch::{EventBatch, Live};
pub use cache::Cached;
use domain::{InvalidEvent, Recorded};
pub use fold::fold;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use table::log_table;
pub use table::{Entry, Head, Span};
use tokio::sync::{Mutex, Semaphore, broadcast};
pub use writer::{Commit, Effect, Writer};

use crate::platform::Platform;
use crate::platform::error::{Error, Result};
use crate::platform::jobs::{Jobs, SECOND};
use crate::platform::store::Store;
use crate::platform::store::bulk::Insert;

/// How many watchers at once may catch up by full pages of events.
const LONG_PAGES: usize = 32;
/// Fewer than the connections for reading, so that many new watchers leave one for commands.
const WATCHERS_READING: usize = 3;

/// What the events of one kind of stream fold to. It is cloned once for each event appended.
pub trait State: Clone + Send + Sync + 'static {
    type Id: Copy + Eq + Hash + Display + Send + Sync;
    type Event: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What the first event holds. It may take megabytes, so all readers share one copy.
    type Setup: Send + Sync;

    /// Names the kind in errors and in hints.
    const NAME: &'static str;
    /// From [`log_table!`].
    const TABLE: &'static Insert;

    fn id_bits(id: Self::Id) -> i64;

    fn begin(first: &Recorded<Self::Event>) -> Result<Self, InvalidEvent>;

    /// An invalid event leaves the state as it was.
    fn evolve(&mut self, next: &Recorded<Self::Event>) -> Result<(), InvalidEvent>;

    fn head(&self) -> Head;

    /// Whether few events, if any, are still to come. The stream then leaves the cache.
    fn is_over(&self) -> bool;

    /// Whether the event says that earlier ones were rewritten, so that they must be folded again.
    fn is_rewrite(event: &Self::Event) -> bool;

    fn first_event(setup: Arc<Self::Setup>) -> Self::Event;

    fn setup_in(event: &Self::Event) -> Option<&Arc<Self::Setup>>;

    /// About how many bytes of memory a setup takes, if that can be large.
    fn footprint(_: &Self::Setup) -> usize {
        0
    }

    /// All of the state but its setup, if the stream may grow too long to fold.
    fn snapshot(&self) -> Option<String> {
        None
    }

    /// The state that a snapshot of this stream holds. `None` if it is damaged.
    fn resumed(&self, _: &str) -> Option<Self> {
        None
    }

    /// Repairs a stream that has lost an event. Without a repair, such a stream is unreadable.
    fn close_hole(_: &Store, _: Self::Id) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    fn unreadable(id: Self::Id, cause: impl ToString) -> Error {
        Error::Unreadable { stream: format!("{} {id}", Self::NAME), cause: cause.to_string() }
    }
}

/// All streams of one kind.
pub struct Log<S: State> {
    platform: Arc<Platform>,
    writer: Arc<Writer>,
    cache: cache::Cache<S>,
    feeds: feeds::Feeds<S>,
    large_setups: large_setups::LargeSetups<S>,
    long_pages: Arc<Semaphore>,
    watchers_reading: Semaphore,
    /// Held while a stream of several pages is folded for the cache.
    opening_long_stream: Mutex<()>,
    /// Held while one is folded to an earlier version, which anyone can ask for again and again.
    replaying_long_stream: Mutex<()>,
}

impl<S: State> Log<S> {
    pub fn new(platform: &Arc<Platform>, writer: &Arc<Writer>) -> Arc<Self> {
        Arc::new(Self {
            platform: platform.clone(),
            writer: writer.clone(),
            cache: cache::new(),
            feeds: feeds::Feeds::new(),
            large_setups: large_setups::LargeSetups::new(),
            long_pages: Arc::new(Semaphore::new(LONG_PAGES)),
            watchers_reading: Semaphore::new(WATCHERS_READING),
            opening_long_stream: Mutex::default(),
            replaying_long_stream: Mutex::default(),
        })
    }

    /// Keeps the streams that are watched on this node in step with the other nodes.
    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.every(SECOND, "polling watched streams", self, |log| async move {
            log.read_many(&log.feeds.ids()).await.map(drop)
        });
        let (log, mut from_peers) = (self.clone(), self.platform.bus.listen_to_peers());
        jobs.spawn(async move {
            loop {
                let news = match from_peers.recv().await {
                    Ok(news) => news,
                    Err(broadcast::error::RecvError::Lagged(_)) => continue,
                    Err(broadcast::error::RecvError::Closed) => return,
                };
                let behind = log.take_news(&news);
                // The poll covers a failure, and logs it.
                _ = log.read_many(&behind).await;
            }
        });
    }
}
