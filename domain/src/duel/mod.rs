//! Battleship for two, with hidden fleets.

mod board;
mod fleet;
mod grid;
mod rules;

pub use board::DuelBoard;
pub use fleet::{Fleet, Heading, ship_cells};
pub use grid::{PlayerGrid, Shot, ShotResult};
pub use rules::DuelRules;
