//! Battleship for two, with hidden fleets.

mod board;
mod fleet;
mod rules;
mod waters;

pub use board::DuelBoard;
pub use fleet::{Fleet, Heading, ship_cells};
pub use rules::DuelRules;
pub use waters::{Shot, ShotResult, Waters};
