//! Principal variation search with a transposition table. It is exact once the depth reaches the
//! number of empty squares, since a pass takes no depth.

use domain::reversi::{Discs, Squares, each};

use super::evaluation::{CORNERS, WIN, estimate, of_ending};
use crate::budget::{Budget, Interrupted};

pub const INFINITY: i32 = 2 * WIN;
/// Nearer the leaves, ordering moves and remembering positions cost more than they save.
const LEAST_ORDERED_DEPTH: u8 = 3;

#[derive(Clone, Copy, Default)]
struct Entry {
    discs: Discs,
    lower: i16,
    upper: i16,
    depth: u8,
    best: u8,
}

pub struct Search {
    table: Vec<Entry>,
}

impl Search {
    /// With a table in proportion to the depth that it will be asked for.
    pub fn new(depth: u8) -> Self {
        Self { table: vec![Entry::default(); 1 << (depth.min(9) * 2 - 1)] }
    }

    /// The score for the side to move: exact between `alpha` and `beta`, and otherwise a bound.
    pub fn score(
        &mut self,
        discs: Discs,
        depth: u8,
        (alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<i32, Interrupted> {
        budget.spend(1)?;
        let moves = discs.moves();
        if moves == 0 {
            return match discs.passed().moves() {
                0 => Ok(of_ending(discs)),
                _ => Ok(-self.score(discs.passed(), depth, (-beta, -alpha), budget)?),
            };
        }
        if depth == 0 {
            return Ok(estimate(discs, moves));
        }
        if depth < LEAST_ORDERED_DEPTH {
            return Ok(self.best_of(discs, each(moves), depth, (alpha, beta), budget)?.0);
        }

        let slot = self.slot(discs);
        let known = Some(self.table[slot]).filter(|entry| entry.discs == discs);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let (lower, upper) = (i32::from(entry.lower), i32::from(entry.upper));
            if lower >= beta || lower == upper {
                return Ok(lower);
            }
            if upper <= alpha {
                return Ok(upper);
            }
        }
        budget.spend(moves.count_ones().into())?;
        let ordered = ordered(discs, moves, known.map_or(0, |entry| 1 << entry.best));
        let (score, best) = self.best_of(discs, ordered, depth, (alpha, beta), budget)?;
        self.table[slot] = Entry {
            discs,
            lower: (if score > alpha { score } else { -INFINITY }) as i16,
            upper: (if score < beta { score } else { INFINITY }) as i16,
            depth,
            best: best.trailing_zeros() as u8,
        };
        Ok(score)
    }

    fn best_of(
        &mut self,
        discs: Discs,
        moves: impl Iterator<Item = Squares>,
        depth: u8,
        (mut alpha, beta): (i32, i32),
        budget: &mut Budget,
    ) -> Result<(i32, Squares), Interrupted> {
        let mut best = (-INFINITY, 0);
        for square in moves {
            let after = discs.after(square);
            // After the first move, it is cheaper to test only whether another is better.
            let limit = if best.1 == 0 || depth == 1 { beta } else { alpha + 1 };
            let mut score = -self.score(after, depth - 1, (-limit, -alpha), budget)?;
            if (limit..beta).contains(&score) {
                score = -self.score(after, depth - 1, (-beta, -alpha), budget)?;
            }
            if score > best.0 {
                best = (score, square);
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn slot(&self, Discs { own, other }: Discs) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (own.wrapping_mul(ODD).rotate_left(31) ^ other).wrapping_mul(ODD);
        (mixed >> (64 - self.table.len().ilog2())) as usize
    }
}

/// `first`, and then the moves that leave the opponent the fewest replies.
fn ordered(discs: Discs, moves: Squares, first: Squares) -> impl Iterator<Item = Squares> {
    let mut keys = [0_u16; 64];
    for (key, square) in keys.iter_mut().zip(each(moves)) {
        let replies = discs.after(square).moves();
        let cost = replies.count_ones() + 3 * (replies & CORNERS).count_ones();
        let cost =
            if square == first { 0 } else { cost + if square & CORNERS == 0 { 3 } else { 1 } };
        *key = (cost << 6 | square.trailing_zeros()) as u16;
    }
    let count = moves.count_ones() as usize;
    keys[..count].sort_unstable();
    keys.into_iter().take(count).map(|key| 1 << (key & 63))
}
