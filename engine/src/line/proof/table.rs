//! The transposition table. Keys are exact, so a collision cannot spoil a proof.

/// Small enough to stay in the processor's cache, which is all that an easy position needs.
const FIRST_BUCKETS: usize = 1 << 9;

pub trait Slot: Copy + Send {
    type Key: Copy + Eq;
    /// Its key is that of no position.
    const VACANT: Self;

    fn hash(key: Self::Key) -> u64;
    fn key(self) -> Self::Key;
    /// The logarithm of the nodes that it took to find what the slot holds.
    fn effort(self) -> u8;
}

/// Starts small and grows with the search. A bucket keeps its costliest entry and its newest.
pub struct Table<E> {
    buckets: Vec<[E; 2]>,
    most_buckets: usize,
    stores: usize,
}

impl<E: Slot> Table<E> {
    pub fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<[E; 2]>()).max(1);
        Self {
            buckets: vec![[E::VACANT; 2]; FIRST_BUCKETS.min(most_buckets)],
            most_buckets,
            stores: 0,
        }
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    /// Starts to load the bucket of a key. This is as near as safe code comes to a prefetch.
    #[inline(always)]
    pub fn prefetch(&self, key: E::Key) {
        std::hint::black_box(self.buckets[self.place(E::hash(key))][0].effort());
    }

    #[inline(always)]
    pub fn get(&self, key: E::Key) -> Option<E> {
        match self.buckets[self.place(E::hash(key))] {
            [entry, _] if entry.key() == key => Some(entry),
            [_, entry] if entry.key() == key => Some(entry),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, entry: E) {
        self.insert(entry);
        self.stores += 1;
        if self.stores == 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
    }

    #[inline(always)]
    fn insert(&mut self, entry: E) {
        let place = self.place(E::hash(entry.key()));
        let [costliest, newest] = &mut self.buckets[place];
        if costliest.key() == entry.key() {
            *costliest = entry;
        } else if entry.effort() >= costliest.effort() {
            *newest = std::mem::replace(costliest, entry);
        } else {
            *newest = entry;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[E::VACANT; 2]; (4 * self.buckets.len()).min(self.most_buckets)];
        for entry in std::mem::replace(&mut self.buckets, larger).into_flattened() {
            if entry.key() != E::VACANT.key() {
                self.insert(entry);
            }
        }
    }
}
