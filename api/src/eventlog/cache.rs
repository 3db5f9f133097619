//! The cache of folded streams. It is bounded and may be stale: the log is the truth.

use std::sync::Arc;

use parking_lot::Mutex;
use quick_cache::sync::DefaultLifecycle;
use quick_cache::{OptionsBuilder, Weighter};

use super::feeds::Update;
use super::fold::Fold;
use super::table::is_full_page;
use super::{Entry, EventBatch, Head, Log, Span, State};
use crate::platform::error::{Error, Result};

/// In events, each of which costs up to 100 bytes, and in units of 50 bytes of a setup.
const CAPACITY: u64 = 1_600_000;
const SHARDS: usize = 4;
/// However long its stream, a fold takes no more memory than this many events would.
const LONGEST: u64 = 40_000;
/// A cached stream is weighed again whenever it has grown by this many events.
const REWEIGH: i32 = 64;

/// One stream in the cache.
pub struct Cached<S: State> {
    pub id: S::Id,
    /// Held while a command is decided and committed, so that one node never races itself.
    pub lock: tokio::sync::Mutex<()>,
    pub(super) fold: Mutex<Fold<S>>,
}

impl<S: State> Cached<S> {
    pub fn state(&self) -> Arc<S> {
        self.fold.lock().state.clone()
    }

    fn head(&self) -> Head {
        self.fold.lock().state.head()
    }

    fn weight(&self) -> u64 {
        let (events, footprint) = (self.head().version.0 as u64, self.fold.lock().footprint as u64);
        // A stream that outweighed its shard would be folded again for every command.
        (32 + footprint / 50 + LONGEST.min(events)).min(CAPACITY / SHARDS as u64 / 2)
    }
}

/// Each stream has its weight beside it, since the cache needs an entry's weight to stay the same.
pub(super) type Cache<S> =
    quick_cache::sync::Cache<<S as State>::Id, (Arc<Cached<S>>, u64), ByWeight>;

#[derive(Clone)]
pub(super) struct ByWeight;

impl<K, V> Weighter<K, (V, u64)> for ByWeight {
    fn weight(&self, _: &K, entry: &(V, u64)) -> u64 {
        entry.1
    }
}

pub(super) fn new<S: State>() -> Cache<S> {
    let mut options = OptionsBuilder::new();
    options.shards(SHARDS).estimated_items_capacity(30_000).weight_capacity(CAPACITY);
    let options = options.build().expect("the options are complete");
    Cache::<S>::with_options(options, ByWeight, Default::default(), DefaultLifecycle::default())
}

/// `None` when the log has no such stream.
type Opened<S> = Result<Option<Arc<Cached<S>>>>;

impl<S: State> Log<S> {
    pub(super) fn cached(&self, id: S::Id) -> Option<Arc<Cached<S>>> {
        self.cache.get(&id).map(|entry| entry.0)
    }

    /// The stream as this node last saw it, which is current while it has a watcher here.
    pub async fn open(&self, id: S::Id) -> Opened<S> {
        match self.cached(id) {
            Some(stream) => Ok(Some(stream)),
            None => self.open_fresh(id).await,
        }
    }

    /// The stream as it is in the log now.
    pub async fn open_fresh(&self, id: S::Id) -> Opened<S> {
        // Boxed, like every read that a command rarely needs, to keep the command's future small.
        Box::pin(self.open_all(&[id])).await?.swap_remove(0)
    }

    /// These streams as they are in the log now, with one query. Left out are an unreadable one,
    /// and a large one for which the node has no memory to spare.
    pub async fn read_many(&self, ids: &[S::Id]) -> Result<Vec<(S::Id, Arc<S>)>> {
        let mut states = Vec::with_capacity(ids.len());
        for opened in self.open_all(ids).await? {
            match opened {
                Ok(stream) => states.extend(stream.map(|stream| (stream.id, stream.state()))),
                Err(Error::RateLimited { .. }) => {}
                Err(error) => tracing::error!("{error}"),
            }
        }
        Ok(states)
    }

    /// False if the log no longer has the stream.
    pub async fn catch_up(&self, stream: &Arc<Cached<S>>) -> Result<bool> {
        let catch_up = async {
            let head = stream.head();
            let page =
                self.read_span(Span::starting_at(stream.id, head.version).first_page()).await?;
            self.update(stream.clone(), head, page).await
        };
        Ok(Box::pin(catch_up).await?.is_some())
    }

    /// Makes the next reader fold the stream again.
    pub fn forget(&self, id: S::Id) {
        self.cache.remove(&id);
        self.large_setups.forget(id);
    }

    async fn open_all(&self, ids: &[S::Id]) -> Result<Vec<Opened<S>>> {
        let cached: Vec<_> =
            ids.iter().map(|&id| (id, self.cached(id).map(|it| (it.head(), it)))).collect();
        let spans = cached.iter().map(|(id, stream)| match stream {
            Some((head, _)) => Span::starting_at(*id, head.version).first_page(),
            None => Span::whole(*id).first_page(),
        });
        let pages = self.read_spans(&spans.collect::<Vec<_>>()).await?;

        let mut opened = Vec::with_capacity(ids.len());
        for ((id, stream), page) in cached.into_iter().zip(pages) {
            opened.push(match (stream, page) {
                (_, Err(error)) => Err(error),
                (Some((head, stream)), Ok(page)) => self.update(stream, head, page).await,
                (None, Ok(page)) => self.load(id, page).await,
            });
        }
        Ok(opened)
    }

    /// Brings a stream up to date, given the page that starts at its `head`.
    async fn update(
        &self,
        stream: Arc<Cached<S>>,
        mut head: Head,
        mut page: Vec<Entry<S>>,
    ) -> Opened<S> {
        loop {
            let is_rewrite = |entry: &Entry<S>| S::is_rewrite(&entry.recorded.event);
            if !head.is_continued_by(&page) || page[1..].iter().any(is_rewrite) {
                return Box::pin(self.refold(stream)).await;
            }
            let is_last = !is_full_page(&page);
            self.advance(&stream, page.into_iter().map(|entry| (entry, None)))?;
            if is_last {
                return Ok(Some(stream));
            }
            head = stream.head();
            page = self.read_span(Span::starting_at(stream.id, head.version).first_page()).await?;
        }
    }

    /// For a stream whose folded events are no longer those in the log. They were rewritten, or the
    /// database was rolled back, as by a fail-over to a replica that was behind.
    async fn refold(&self, stream: Arc<Cached<S>>) -> Opened<S> {
        let id = stream.id;
        self.large_setups.forget(id);
        let page = self.read_span(Span::whole(id).first_page()).await?;
        let Some(fold) = self.read_fold(id, page).await? else {
            self.cache.remove(&id);
            self.feeds.send(id, || Update::Refolded(None));
            return Ok(None);
        };
        *stream.fold.lock() = fold;
        Ok(Some(self.insert_and_announce(stream)))
    }

    /// Caches a stream, given its first page. Many who ask for a long one at once share one fold.
    async fn load(&self, id: S::Id, page: Vec<Entry<S>>) -> Opened<S> {
        let _guard = match is_full_page(&page) {
            true => Some(self.opening_long_stream.lock().await),
            false => None,
        };
        if let Some(stream) = self.cached(id) {
            return Ok(self.catch_up(&stream).await?.then_some(stream));
        }
        Ok(self.read_fold(id, page).await?.map(|fold| self.insert(id, fold)))
    }

    pub(super) fn insert(&self, id: S::Id, fold: Fold<S>) -> Arc<Cached<S>> {
        self.insert_and_announce(Arc::new(Cached {
            id,
            lock: Default::default(),
            fold: fold.into(),
        }))
    }

    fn insert_and_announce(&self, stream: Arc<Cached<S>>) -> Arc<Cached<S>> {
        self.cache.insert(stream.id, (stream.clone(), stream.weight()));
        self.feeds.send(stream.id, || Update::Refolded(Some(stream.head())));
        stream
    }

    /// Adds the committed entries that the stream does not have yet, and sends each to its feed.
    /// An entry that this node appended comes with the state after it, and is not folded again.
    pub(super) fn advance(
        &self,
        stream: &Arc<Cached<S>>,
        entries: impl Iterator<Item = (Entry<S>, Option<Arc<S>>)>,
    ) -> Result<()> {
        let mut fold = stream.fold.lock();
        let (known, was_over) = (fold.state.head().version, fold.state.is_over());
        for (entry, state) in entries.filter(|(entry, _)| entry.recorded.version > known) {
            match state.filter(|_| entry.recorded.version == fold.state.head().version.next()) {
                Some(state) => fold.state = state,
                None => (Arc::make_mut(&mut fold.state).evolve(&entry.recorded))
                    .map_err(|invalid| S::unreadable(stream.id, invalid))?,
            }
            fold.remember_key(&entry);
            self.feeds.send(stream.id, || {
                Update::Event(EventBatch::live(stream.id, entry.recorded, fold.state.clone()))
            });
        }
        let has_grown = fold.state.head().version.0 / REWEIGH > known.0 / REWEIGH;
        let has_just_ended = !was_over && fold.state.is_over();
        drop(fold);
        if has_just_ended {
            // Few are read again, and memory should follow the streams that are still growing.
            self.cache.remove(&stream.id);
        } else if has_grown {
            self.cache.insert(stream.id, (stream.clone(), stream.weight()));
        }
        Ok(())
    }
}
