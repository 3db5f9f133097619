//! The tuned numbers that judge a position and order its moves, and the tables made from them.
//!
//! Both judgements are sums of weights, so a feature is the index of its weight.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::board::{SQUARES, STRIDE};
use super::patterns::{Lines, PATTERNS, THREATS, Threat, threat_of, unpack};

/// A score of this much multiplies the odds of winning by e.
pub const SCORE_UNIT: f32 = 200.0;
/// A priority of this much multiplies the odds that a move is the best by e.
pub const PRIORITY_UNIT: i32 = 64;
/// A position's score is a sum over many cells, so their values are kept this much finer.
pub const VALUE_SCALE: i32 = 64;

/// A cell has a weight for each pair of its four patterns, in each of six uses: its value in each
/// of four [`role`]s, and its priority as the mover's own cell and as a block.
const PAIRS: usize = PATTERNS * (PATTERNS + 1) / 2;
pub const OWN_PRIORITY: usize = 4;
pub const BLOCK_PRIORITY: usize = 5;
/// A side has a weight for having one, two, or more cells of each threat, in each role.
const COUNTS: usize = 6 * PAIRS;
/// A move has a weight for where it lies from each of the last two.
const OFFSETS: usize = COUNTS + 4 * THREATS * 4;
pub const FEATURES: usize = OFFSETS + 2 * 36;

/// A side's cells are worth more when it is to move, and less when the mover has a three to stop.
pub fn role(is_mover: bool, must_defend: bool) -> usize {
    usize::from(!is_mover) + 2 * usize::from(must_defend)
}

pub fn cell_features(usage: usize, lines: Lines) -> [usize; 6] {
    let [a, b, c, d] = unpack(lines);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)]
        .map(|(x, y)| usage * PAIRS + x.max(y) * (x.max(y) + 1) / 2 + x.min(y))
}

pub fn count_feature(role: usize, threat: usize, count: u16) -> usize {
    COUNTS + (role * THREATS + threat) * 4 + usize::from(count.min(3))
}

/// `offset` is from the last move, or from the one before if `age` is 1.
pub fn offset_feature(age: usize, offset: isize) -> usize {
    let stride = STRIDE as isize;
    let down = (offset + stride / 2).div_euclid(stride);
    let [rows, columns] = [down, offset - down * stride].map(|it| it.unsigned_abs().min(5));
    OFFSETS + 36 * age + 6 * rows.max(columns) + rows.min(columns)
}

/// All that follows from a cell's four patterns.
#[derive(Clone, Copy)]
pub struct Shape {
    pub values: [i32; 4],
    pub priorities: [i16; 2],
    pub threat: Threat,
}

pub struct Weights {
    /// Each is the change in the logarithm of the odds.
    pub raw: Vec<f32>,
    shape_of: Box<[u16; 1 << 16]>,
    shapes: Vec<Shape>,
    scores: Vec<i32>,
    by_offset: [Vec<i16>; 2],
}

impl Weights {
    /// `engine/tools/tune_gomoku.rs` writes their file.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let (numbers, _) = include_bytes!("../../data/gomoku.weights").as_chunks();
            Weights::new(numbers.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
        });
        SHIPPED.clone()
    }

    pub fn new(raw: Vec<f32>) -> Arc<Self> {
        let priority = |weight: f32| (weight * PRIORITY_UNIT as f32).round() as i16;
        let shape = |lines| {
            let sum = |usage| cell_features(usage, lines).iter().map(|&it| raw[it]).sum::<f32>();
            Shape {
                values: [0, 1, 2, 3]
                    .map(|role| (sum(role) * SCORE_UNIT * VALUE_SCALE as f32) as i32),
                priorities: [OWN_PRIORITY, BLOCK_PRIORITY].map(|usage| priority(sum(usage))),
                threat: threat_of(lines),
            }
        };
        // The order of the four patterns does not matter. Sharing shapes keeps them in the cache.
        let (mut shape_of, mut shapes, mut known) =
            (Box::new([0; 1 << 16]), vec![], HashMap::new());
        for lines in (0..=Lines::MAX).filter(|&it| unpack(it).iter().all(|&it| it < PATTERNS)) {
            let mut sorted = unpack(lines);
            sorted.sort_unstable();
            shape_of[usize::from(lines)] = *known.entry(sorted).or_insert_with(|| {
                shapes.push(shape(lines));
                shapes.len() as u16 - 1
            });
        }
        let offsets = -(SQUARES as isize)..SQUARES as isize;
        let by_offset = [0, 1].map(|age| {
            offsets.clone().map(|offset| priority(raw[offset_feature(age, offset)])).collect()
        });
        let scores = raw.iter().map(|weight| (weight * SCORE_UNIT) as i32).collect();
        Arc::new(Self { raw, shape_of, shapes, scores, by_offset })
    }

    #[inline(always)]
    pub fn shape(&self, lines: Lines) -> &Shape {
        &self.shapes[usize::from(self.shape_of[usize::from(lines)])]
    }

    #[inline(always)]
    pub fn score(&self, feature: usize) -> i32 {
        self.scores[feature]
    }

    /// For each square, what its distance from an earlier move adds to its priority.
    pub fn around(&self, age: usize, square: usize) -> &[i16] {
        &self.by_offset[age][SQUARES - square..][..SQUARES]
    }
}
