//! `/leaderboard`: the players of each preset, by rating.

mod operations;
mod screen;
mod standings;

pub use screen::Leaderboard;
