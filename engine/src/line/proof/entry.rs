//! What the table keeps about a position.

use super::bits::{Bits, mix};
use super::table::Slot;
use super::{NEVER, Turn};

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

pub trait Entry: Slot {
    type Bits;

    fn key_of(sides: [Self::Bits; 2], is_attack: bool) -> Self::Key;
    fn new(key: Self::Key, bounds: Bounds, effort: u8) -> Self;
    fn bounds(self) -> Bounds;
    /// For saving a proof's progress.
    fn write(self, words: &mut Vec<u64>);
    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self>;
}

/// An entry that holds the whole position.
#[derive(Clone, Copy)]
pub struct WholeEntry<B> {
    sides: [B; 2],
    is_attack: bool,
    effort: u8,
    bounds: Bounds,
}

impl<B: Bits> Slot for WholeEntry<B> {
    type Key = ([B; 2], bool);
    const VACANT: Self =
        Self { sides: [B::EMPTY; 2], is_attack: false, effort: 0, bounds: Bounds::UNKNOWN };

    fn hash(([attacker, defender], _): Self::Key) -> u64 {
        mix(mix(attacker.digest()).rotate_left(32) ^ defender.digest())
    }

    fn key(self) -> Self::Key {
        (self.sides, self.is_attack)
    }

    fn effort(self) -> u8 {
        self.effort
    }
}

impl<B: Bits> Entry for WholeEntry<B> {
    type Bits = B;

    fn key_of(sides: [B; 2], is_attack: bool) -> Self::Key {
        (sides, is_attack)
    }

    fn new((sides, is_attack): Self::Key, bounds: Bounds, effort: u8) -> Self {
        Self { sides, is_attack, effort, bounds }
    }

    fn bounds(self) -> Bounds {
        self.bounds
    }

    fn write(self, words: &mut Vec<u64>) {
        let Bounds { earliest, latest } = self.bounds;
        let fields = [earliest, latest, self.effort.into(), self.is_attack.into()];
        words.extend(self.sides.iter().flat_map(B::words));
        words.push(fields.iter().rfold(0, |word, &field| word << 16 | u64::from(field)));
    }

    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        let (sides, word) = ([B::read(words)?, B::read(words)?], words.next()?);
        let [earliest, latest, effort, is_attack] = [0, 16, 32, 48].map(|at| (word >> at) as u16);
        Some(Self::new((sides, is_attack == 1), Bounds { earliest, latest }, effort as u8))
    }
}
