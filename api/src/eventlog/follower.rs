//! Gives a watcher every event of a stream, once and in order.

use std::sync::Arc;

use domain::{Refusal, Timestamp, Version, reasons};
use tokio::sync::OwnedSemaphorePermit;

use super::feeds::{Listener, Update};
use super::{Cached, Entry, EventBatch, Head, Log, Span, State};
use crate::platform::error::Result;
use crate::platform::limits;

const SHORT_PAGE: i32 = 50;

pub struct Follower<S: State> {
    log: Arc<Log<S>>,
    id: S::Id,
    listener: Listener<S>,
    /// The version of the last event that the watcher has.
    seen: Version,
    /// That event's time. Unknown if it came by an earlier subscription.
    seen_at: Option<Timestamp>,
    /// The log is known to have events up to this version.
    stored: Version,
    /// Whether the log must be read even so, because updates were missed or it may have changed.
    must_read: bool,
    /// A watcher that is not being read holds its page, so only a few may have a long one.
    long_page: Option<OwnedSemaphorePermit>,
}

impl<S: State> Log<S> {
    /// Follows a stream from version `after`. `None` unless it exists and `is_visible`.
    pub async fn follow(
        self: &Arc<Self>,
        id: S::Id,
        after: Version,
        is_visible: impl Fn(&S) -> bool,
    ) -> Result<Option<(Follower<S>, Arc<Cached<S>>)>> {
        // Subscribe before reading the log, or an event committed in between is never seen.
        let listener = self.listen(id);
        // A node with no peers has appended every event itself, so its cache is current. If a peer
        // has just started, the poll of watched streams brings its events.
        let is_enough = |state: &S| after <= state.head().version && is_visible(state);
        let stream = match self.cached(id) {
            Some(stream) if !self.platform.bus.has_peers() && is_enough(&stream.state()) => {
                Some(stream)
            }
            _ => self.read_as_watcher(self.open_fresh(id)).await?,
        };
        let Some(stream) = stream.filter(|it| is_visible(&it.state())) else { return Ok(None) };
        let Head { version: stored, at } = stream.state().head();
        reasons::VERSION_UNKNOWN
            .unless_in(after, Version::NONE..=stored)
            .map_err(|refusal| refusal.within("afterVersion"))?;
        let (log, seen_at) = (self.clone(), (after == stored).then_some(at));
        let follower = Follower {
            log,
            id,
            listener,
            seen: after,
            seen_at,
            stored,
            must_read: false,
            long_page: None,
        };
        Ok(Some((follower, stream)))
    }

    async fn read_as_watcher<T>(&self, read: impl Future<Output = T>) -> T {
        let _permit = self.watchers_reading.acquire().await;
        read.await
    }
}

impl<S: State> Follower<S> {
    /// Makes this watcher one of those who are woken first.
    pub const fn prioritize(&mut self) {
        self.listener.has_priority = true;
    }

    /// Stored events, then live ones. It refuses if the database was rolled back to before an event
    /// that the watcher has.
    pub async fn next(&mut self) -> Result<Arc<EventBatch<S>>> {
        self.long_page = None;
        let batch = loop {
            if self.seen < self.stored || std::mem::take(&mut self.must_read) {
                break EventBatch::stored(self.id, Box::pin(self.read_page()).await?);
            }
            match self.listener.next().await {
                Some(Update::Event(it)) if it.events[0].version == self.seen.next() => break it,
                // A repeat, or a gap because the watcher was too slow for its queue.
                Some(Update::Event(it)) => self.stored = it.events[0].version,
                Some(Update::Refolded(Some(head))) if self.may_have_seen(head) => {}
                Some(Update::Refolded(Some(head))) => {
                    (self.stored, self.must_read) = (head.version, true)
                }
                Some(Update::Refolded(None)) | None => self.must_read = true,
            }
        };
        if let Some(last) = batch.events.last() {
            (self.seen, self.seen_at) = (last.version, Some(last.at));
        }
        Ok(batch)
    }

    fn may_have_seen(&self, head: Head) -> bool {
        self.seen == head.version && self.seen_at.is_none_or(|at| at == head.at)
    }

    /// The events after the last one seen. That one is read too, to check that it is still stored.
    async fn read_page(&mut self) -> Result<Vec<Entry<S>>> {
        if self.stored.0 - self.seen.0 > SHORT_PAGE {
            self.long_page = self.log.long_pages.clone().try_acquire_owned().ok();
        }
        let size = if self.long_page.is_some() { limits::EVENT_PAGE } else { SHORT_PAGE };
        let span =
            Span { until: Version(self.seen.0 + size), ..Span::starting_at(self.id, self.seen) };
        let mut entries = self.log.read_as_watcher(self.log.read_span(span)).await?;
        if self.seen != Version::NONE {
            if !entries.first().is_some_and(|first| self.may_have_seen(Head::at(&first.recorded))) {
                let refusal = Refusal::from(reasons::VERSION_UNKNOWN).with("value", self.seen);
                return Err(refusal.with("min", 0).with("max", span.after).into());
            }
            entries.remove(0);
        }
        if entries.len() < size as usize {
            self.stored = Version::NONE;
        }
        Ok(entries)
    }
}
