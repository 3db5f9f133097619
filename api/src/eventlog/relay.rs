//! Committed events travel to the other nodes with their hint, which spares those a read. The log
//! stays the truth: after any gap, the stream is read from it.

use std::sync::Arc;

use domain::{Recorded, Timestamp};
use serde_json::value::{RawValue, to_raw_value};

use super::idempotency::IdempotencyRecord;
use super::{Cached, Entry, Head, Log, State};
use crate::platform::bus::News;

/// The time of the event that they follow, and the events.
type Packed<E> = (Timestamp, Vec<(Recorded<E>, Option<IdempotencyRecord>)>);

pub(super) fn pack<'a, S: State>(
    follows: Head,
    entries: impl Iterator<Item = &'a Entry<S>>,
) -> Option<Box<RawValue>> {
    let events: Vec<_> = entries.map(|it| (&it.recorded, it.idempotency)).collect();
    to_raw_value(&(follows.at, events)).ok()
}

impl<S: State> Log<S> {
    /// Folds in the events of watched streams, and returns those streams that must still be read.
    pub(super) fn take_news(&self, news: &[News]) -> Vec<S::Id> {
        let mut behind = Vec::new();
        for News(hint, packed) in news.iter().filter(|it| it.0.0 == S::NAME) {
            let Some(id) = self.feeds.watched(hint.1) else { continue };
            let taken = packed.as_ref().and_then(|it| self.take(&self.cached(id)?, it));
            if taken.is_none() && !behind.contains(&id) {
                behind.push(id);
            }
        }
        behind
    }

    /// `None` unless the stream then ends with these events.
    fn take(&self, stream: &Arc<Cached<S>>, packed: &RawValue) -> Option<()> {
        let (follows, events): Packed<S::Event> = serde_json::from_str(packed.get()).ok()?;
        let (head, last) = (stream.state().head(), Head::at(&events.last()?.0));
        let is_next = head.at == follows && head.version.next() == events[0].0.version;
        if !is_next || events.iter().any(|it| S::is_rewrite(&it.0.event)) {
            return (head == last).then_some(());
        }
        let entries = events
            .into_iter()
            .map(|(recorded, idempotency)| (Entry { recorded, idempotency }, None));
        self.advance(stream, entries).ok()
    }
}
