//! What is already proven about positions. Keys are exact, so a collision cannot spoil a proof.

use super::bits::{Bits, scramble};
use super::{NEVER, Turn};

/// Small enough to stay in the processor's cache, which is all that an easy position needs.
const FIRST_BUCKETS: usize = 1 << 9;

/// The attacker's win comes no sooner than `earliest`, and no later than `latest`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub earliest: Turn,
    pub latest: Turn,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { earliest: 0, latest: NEVER };

    /// The bound that says whether the win comes by `deadline`, if either does.
    #[inline(always)]
    pub fn answer(self, deadline: Turn) -> Option<Turn> {
        if self.earliest > deadline {
            return Some(self.earliest);
        }
        (self.latest <= deadline).then_some(self.latest)
    }
}

pub trait Entry: Copy + Send {
    type Bits;
    type Key: Copy + Eq;
    /// Its key is that of no position.
    const VACANT: Self;

    fn key_of(attacker: Self::Bits, defender: Self::Bits, is_attack: bool) -> Self::Key;
    fn hash(key: Self::Key) -> u64;
    /// `effort` is the logarithm of the nodes that it took to find the bounds.
    fn new(key: Self::Key, bounds: Bounds, effort: u8) -> Self;
    fn key(self) -> Self::Key;
    fn bounds(self) -> Bounds;
    fn effort(self) -> u8;
}

/// An entry that holds the whole position.
#[derive(Clone, Copy)]
pub struct WholeEntry<B> {
    pieces: [B; 2],
    is_attack: bool,
    effort: u8,
    bounds: Bounds,
}

impl<B: Bits> Entry for WholeEntry<B> {
    type Bits = B;
    type Key = ([B; 2], bool);
    const VACANT: Self =
        Self { pieces: [B::EMPTY; 2], is_attack: false, effort: 0, bounds: Bounds::UNKNOWN };

    #[inline(always)]
    fn key_of(attacker: B, defender: B, is_attack: bool) -> Self::Key {
        ([attacker, defender], is_attack)
    }

    #[inline(always)]
    fn hash(([attacker, defender], _): Self::Key) -> u64 {
        scramble(scramble(attacker.digest()).rotate_left(32) ^ defender.digest())
    }

    #[inline(always)]
    fn new((pieces, is_attack): Self::Key, bounds: Bounds, effort: u8) -> Self {
        Self { pieces, is_attack, effort, bounds }
    }

    #[inline(always)]
    fn key(self) -> Self::Key {
        (self.pieces, self.is_attack)
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    fn effort(self) -> u8 {
        self.effort
    }
}

/// Starts small and grows with the search. A bucket keeps its costliest entry and its newest.
pub struct Table<E> {
    buckets: Vec<[E; 2]>,
    most_buckets: usize,
    stores: usize,
}

impl<E: Entry> Table<E> {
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

    #[inline(always)]
    pub fn get(&self, key: E::Key) -> Bounds {
        match self.buckets[self.place(E::hash(key))] {
            [entry, _] if entry.key() == key => entry.bounds(),
            [_, entry] if entry.key() == key => entry.bounds(),
            _ => Bounds::UNKNOWN,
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
