//! The marking board: one player keeps track of hits and misses on known ships.

mod board;
mod marks;
mod rules;

pub use board::MarkingBoard;
pub use marks::Mark;
pub use rules::MarkingRules;
