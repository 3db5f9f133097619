//! Folds a stream from the log.

use std::collections::HashMap;
use std::sync::Arc;

use domain::Version;

use super::idempotency::{IdempotencyRecord, LAST_CACHED};
use super::table::{before_hole, is_full_page};
use super::{Entry, Log, Span, State};
use crate::platform::error::Result;

/// A state, with the idempotency keys that were used on the way to it.
pub(super) struct Fold<S> {
    pub state: Arc<S>,
    /// The hash of the command that each key was used for, up to [`LAST_CACHED`].
    keys: HashMap<[u8; 16], [u8; 16]>,
    /// The size of the stream's setup in bytes.
    pub footprint: usize,
}

impl<S: State> Fold<S> {
    pub fn remember_key(&mut self, entry: &Entry<S>) {
        let record = entry.idempotency.filter(|_| entry.recorded.version <= LAST_CACHED);
        self.keys.extend(record.map(|it| (it.key, it.command)));
    }

    pub fn record_with_key(&self, key: [u8; 16]) -> Option<IdempotencyRecord> {
        Some(IdempotencyRecord { key, command: *self.keys.get(&key)? })
    }
}

/// The state after `entries`. Without a `state` they start the stream. `None` if it is empty.
pub fn fold<S: State>(id: S::Id, mut state: Option<S>, entries: &[Entry<S>]) -> Result<Option<S>> {
    for Entry { recorded, .. } in entries {
        match &mut state {
            Some(state) => state.evolve(recorded),
            None => S::begin(recorded).map(|first| state = Some(first)),
        }
        .map_err(|invalid| S::unreadable(id, invalid))?;
    }
    Ok(state)
}

impl<S: State> Log<S> {
    /// The state at a version, however long the stream is.
    pub async fn replay(&self, id: S::Id, until: Version) -> Result<S> {
        let (span, mut state) = (Span::until(id, until), None);
        let _guard = match span.is_one_page() {
            true => None,
            false => Some(self.replaying_long_stream.lock().await),
        };
        self.read_pages(span, |page| fold(id, state.take(), &page).map(|it| state = it)).await?;
        state.ok_or_else(|| S::unreadable(id, "it has no events"))
    }

    /// The fold of a stream that starts with `first`, and has come to `state`.
    pub(super) fn new_fold(&self, id: S::Id, first: &Entry<S>, state: Arc<S>) -> Fold<S> {
        let setup = S::setup_in(&first.recorded.event).inspect(|it| self.large_setups.note(id, it));
        Fold { state, keys: HashMap::new(), footprint: setup.map_or(0, |it| S::footprint(it)) }
    }

    /// Folds a whole stream, given its first page. A hole is closed first. `None` if it is empty.
    /// Once it has passed the events whose keys are cached, it goes on from the snapshot.
    pub(super) async fn read_fold(
        &self,
        id: S::Id,
        mut page: Vec<Entry<S>>,
    ) -> Result<Option<Fold<S>>> {
        let (mut folded, mut version, mut may_have_hole) = (None::<Fold<S>>, Version::NONE, true);
        loop {
            if may_have_hole && before_hole(version, &page) < page.len() {
                Box::pin(S::close_hole(&self.platform.store, id)).await?;
                may_have_hole = false;
            } else {
                let before = folded.as_ref().map(|it| S::clone(&it.state));
                let Some(state) = fold(id, before, &page)?.map(Arc::new) else { return Ok(None) };
                let so_far =
                    folded.get_or_insert_with(|| self.new_fold(id, &page[0], state.clone()));
                let had_all_keys = version >= LAST_CACHED;
                (version, so_far.state) = (state.head().version, state);
                page.iter().for_each(|entry| so_far.remember_key(entry));
                if !is_full_page(&page) {
                    return Ok(folded);
                }
                if !had_all_keys
                    && version >= LAST_CACHED
                    && let Some((later, rest)) =
                        Box::pin(self.skip_ahead(id, &so_far.state)).await?
                {
                    (version, so_far.state, page) = (later.head().version, Arc::new(later), rest);
                    continue;
                }
            }
            page = Box::pin(self.read_span(Span::after(id, version).first_page())).await?;
        }
    }
}
