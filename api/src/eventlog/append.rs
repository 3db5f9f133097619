//! Appends events: fold them, commit them, and only then show them to the cache and the watchers.

use std::sync::Arc;

use domain::{Recorded, Timestamp, Version};

use super::idempotency::IdempotencyRecord;
use super::{Cached, Commit, Entry, Log, State, relay, snapshots};
use crate::platform::bus::Hint;
use crate::platform::error::Result;

/// Events that are about to be appended to one stream.
pub struct Append<S: State> {
    pub id: S::Id,
    /// The stream, and the state that the events were decided from. `None` for a new stream.
    base: Option<(Arc<Cached<S>>, Arc<S>)>,
    /// Each event, with the state after it.
    steps: Vec<(Entry<S>, Arc<S>)>,
}

impl<S: State> Append<S> {
    /// Starts a stream. There must be at least one event.
    pub fn first(
        id: S::Id,
        events: Vec<S::Event>,
        at: Timestamp,
        key: Option<IdempotencyRecord>,
    ) -> Result<Self> {
        Self { id, base: None, steps: Vec::new() }.with(events, at, key)
    }

    /// Adds to a stream. It conflicts unless `before` is still the stream's state in the log.
    pub fn to(
        stream: &Arc<Cached<S>>,
        before: &Arc<S>,
        events: Vec<S::Event>,
        at: Timestamp,
        key: Option<IdempotencyRecord>,
    ) -> Result<Self> {
        let base = Some((stream.clone(), before.clone()));
        Self { id: stream.id, base, steps: Vec::new() }.with(events, at, key)
    }

    /// Folding before the commit means that nothing unreadable can reach the log.
    fn with(
        mut self,
        events: Vec<S::Event>,
        at: Timestamp,
        mut key: Option<IdempotencyRecord>,
    ) -> Result<Self> {
        for event in events {
            let state = self.steps.last().map(|step| &*step.1).or(self.before());
            let version = state.map_or(Version::FIRST, |state| state.head().version.next());
            let entry =
                Entry { recorded: Recorded { version, at, event }, idempotency: key.take() };
            let state = super::fold(self.id, state.cloned(), std::slice::from_ref(&entry))?;
            self.steps.extend(state.map(|state| (entry, Arc::new(state))));
        }
        Ok(self)
    }

    /// For a transaction that another log commits. [`Log::publish`] must then follow it.
    pub fn add_to(&self, commit: &mut Commit) {
        if commit.lock_order == 0 {
            commit.lock_order = S::id_bits(self.id);
        }
        let mut follows = self.before().map(|state| state.head().at);
        commit.rows.extend(self.steps.iter().map(|(it, _)| it.to_row(self.id, follows.take())));
        let due = self.steps.iter().rfind(|it| it.0.recorded.version.0 % snapshots::EVERY == 0);
        commit.rows.extend(due.and_then(|(_, state)| snapshots::row(self.id, &**state)));
    }

    pub fn before(&self) -> Option<&S> {
        self.base.as_ref().map(|(_, state)| &**state)
    }

    pub fn after(&self) -> &Arc<S> {
        &self.steps.last().expect("an append has an event").1
    }

    pub fn events(&self) -> impl Iterator<Item = &S::Event> {
        self.steps.iter().map(|(entry, _)| &entry.recorded.event)
    }
}

impl<S: State> Log<S> {
    /// Stores the appends and `commit` in one transaction. False if another writer got there first.
    ///
    /// Run it to its end. Dropped in the middle, it may commit and leave the watchers to the poll.
    pub async fn commit(&self, appends: Vec<Append<S>>, mut commit: Commit) -> Result<bool> {
        appends.iter().for_each(|append| append.add_to(&mut commit));
        let hints = std::mem::take(&mut commit.hints);
        if !self.writer.commit(commit).await? {
            return Ok(false);
        }
        appends.into_iter().try_for_each(|append| self.publish(append))?;
        // Last, so that whoever wakes finds the cache up to date.
        hints.into_iter().for_each(|hint| self.platform.bus.send(hint));
        Ok(true)
    }

    /// Shows an append that has been committed to the cache, the watchers and the other nodes.
    pub fn publish(&self, append: Append<S>) -> Result<()> {
        let (bus, hint) = (&self.platform.bus, Hint::new(S::NAME, S::id_bits(append.id)));
        let before = append.before().filter(|_| bus.has_peers());
        let events =
            before.and_then(|it| relay::pack(it.head(), append.steps.iter().map(|step| &step.0)));
        self.apply(append)?;
        bus.send_with(hint, events);
        Ok(())
    }

    fn apply(&self, append: Append<S>) -> Result<()> {
        if let Some((stream, _)) = &append.base {
            return self
                .advance(stream, append.steps.into_iter().map(|(it, state)| (it, Some(state))));
        }
        if self.cached(append.id).is_none() {
            let mut fold = self.new_fold(append.id, &append.steps[0].0, append.after().clone());
            append.steps.iter().for_each(|(entry, _)| fold.remember_key(entry));
            self.insert(append.id, fold);
        }
        Ok(())
    }
}
