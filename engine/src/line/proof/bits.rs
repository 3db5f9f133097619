//! Sets of cells as bits, in as few words as the board needs.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub trait Bits:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Send + 'static
{
    const EMPTY: Self;
    const CAPACITY: u32;

    fn single(index: u32) -> Self;
    /// Shifts towards the higher bits, by less than 64.
    fn up(self, by: u32) -> Self;
    /// Shifts towards the lower bits, by less than 64.
    fn down(self, by: u32) -> Self;
    fn count(self) -> u32;
    /// Removes the lowest bit, and returns its index.
    fn pop(&mut self) -> Option<u32>;
    /// One word that depends on every bit.
    fn digest(self) -> u64;
    fn words(&self) -> &[u64];
    /// The inverse of [`Self::words`].
    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn several(mut self) -> bool {
        self.pop();
        self.any()
    }
}

impl Bits for u64 {
    const EMPTY: Self = 0;
    const CAPACITY: u32 = 64;

    #[inline(always)]
    fn single(index: u32) -> Self {
        1 << index
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self << by
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self >> by
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let index = self.any().then(|| self.trailing_zeros())?;
        *self &= *self - 1;
        Some(index)
    }

    #[inline(always)]
    fn digest(self) -> u64 {
        self
    }

    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        words.next()
    }

    #[inline(always)]
    fn several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }
}

/// Lowest word first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);
    const CAPACITY: u32 = 64 * WORDS as u32;

    fn single(index: u32) -> Self {
        Self(from_fn(|word| u64::from(word as u32 == index / 64) << (index % 64)))
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> 1 >> (63 - by) };
        Self(from_fn(|word| self.0[word] << by | carry(word)))
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << 1 << (63 - by));
        Self(from_fn(|word| self.0[word] >> by | carry(word)))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn pop(&mut self) -> Option<u32> {
        (0..).zip(&mut self.0).find_map(|(place, word)| Some(64 * place + word.pop()?))
    }

    fn digest(self) -> u64 {
        self.0.iter().fold(0, |sum, word| mix(sum).rotate_left(32) ^ word)
    }

    fn words(&self) -> &[u64] {
        &self.0
    }

    fn read(words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        words.take(WORDS).collect::<Vec<_>>().try_into().ok().map(Self)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }
}

impl<const WORDS: usize> BitAnd for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// Fibonacci hashing: the high bits of the result depend on all of the word.
#[inline(always)]
pub const fn mix(word: u64) -> u64 {
    word.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
