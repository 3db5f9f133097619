//! The marking board: one player keeps track of hits and misses on known ships.

mod board;
mod rules;

pub use board::{Mark, MarkingBoard};
pub use rules::MarkingRules;
