//! The transposition table. Keys are exact, so a collision cannot spoil a proof.

use std::sync::Arc;

use crossbeam_utils::atomic::AtomicCell;

/// Small enough to stay in the processor's cache, which is all that an easy position needs.
const FIRST_BUCKETS: usize = 1 << 9;

pub trait Slot: Copy + Send {
    type Key: Copy + Eq + Send;
    /// Its key is that of no position.
    const VACANT: Self;

    fn hash(key: Self::Key) -> u64;
    fn key(self) -> Self::Key;
    /// The logarithm of the nodes that it took to find what the slot holds.
    fn effort(self) -> u8;
}

/// The costliest entry, and the newest.
type Bucket<E> = [AtomicCell<E>; 2];

/// Starts small and grows with the search. Each entry is read and written whole, so threads that
/// share a table can lose one another's entries but never mix them.
pub struct Table<E> {
    buckets: Arc<[Bucket<E>]>,
    most_buckets: usize,
    stores: usize,
}

impl<E: Slot> Table<E> {
    pub fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket<E>>()).max(1);
        Self { buckets: vacant(FIRST_BUCKETS.min(most_buckets)), most_buckets, stores: 0 }
    }

    /// The same entries, for another thread. The table first grows to its full size, since it
    /// cannot once it is shared.
    pub fn share(&mut self) -> Self {
        self.grow_to(self.most_buckets);
        Self { buckets: self.buckets.clone(), ..*self }
    }

    #[inline(always)]
    fn place(&self, key: E::Key) -> usize {
        (((E::hash(key) >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    /// Starts to load the bucket of a key.
    #[inline(always)]
    pub fn prefetch(&self, key: E::Key) {
        prefetch_index::prefetch_index(&*self.buckets, self.place(key));
    }

    #[inline(always)]
    pub fn get(&self, key: E::Key) -> Option<E> {
        let [costliest, newest] = &self.buckets[self.place(key)];
        let matching = |slot: &AtomicCell<E>| Some(slot.load()).filter(|it| it.key() == key);
        matching(costliest).or_else(|| matching(newest))
    }

    #[inline(always)]
    pub fn put(&mut self, entry: E) {
        self.insert(entry);
        self.stores += 1;
        if self.stores == 2 * self.buckets.len() {
            self.grow_to((4 * self.buckets.len()).min(self.most_buckets));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = E> {
        let all = self.buckets.as_flattened().iter().map(AtomicCell::load);
        all.filter(|entry| entry.key() != E::VACANT.key())
    }

    #[inline(always)]
    fn insert(&self, entry: E) {
        let [costliest, newest] = &self.buckets[self.place(entry.key())];
        let held = costliest.load();
        if held.key() == entry.key() {
            costliest.store(entry);
        } else if entry.effort() >= held.effort() {
            costliest.store(entry);
            newest.store(held);
        } else {
            newest.store(entry);
        }
    }

    #[cold]
    fn grow_to(&mut self, count: usize) {
        if count > self.buckets.len() {
            let larger = Self { buckets: vacant(count), ..*self };
            self.entries().for_each(|entry| larger.insert(entry));
            *self = larger;
        }
    }
}

fn vacant<E: Slot>(count: usize) -> Arc<[Bucket<E>]> {
    (0..count).map(|_| [E::VACANT; 2].map(AtomicCell::new)).collect()
}
