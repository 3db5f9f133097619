//! Exact results for line games, by bitboard search.

mod bits;
pub mod book;
mod claims;
mod entry;
mod follow_up;
mod moves;
mod node;
mod numbers;
mod prover;
mod puzzle;
mod search;
mod shape;
mod stacker;
mod standard;
mod table;

use crate::Evaluation;
pub use moves::{MoveProofs, perfect_move};
pub use numbers::{Attempt, ProofNumberSearch};
pub use prover::Prover;

/// A moment in a game, as the number of pieces that the attacker has by then.
type Turn = u16;

/// The turn of a win that cannot be forced.
const NEVER: Turn = Turn::MAX;

/// The turn on which a player adds the piece that brings the board to `ply` pieces.
const fn turn_of(ply: u16) -> Turn {
    ply.div_ceil(2)
}

/// A game that is won by whoever makes the last of these plies.
const fn decided_in(plies: u16) -> Evaluation {
    Evaluation::decided(plies % 2 == 1, Some(plies))
}
