//! `/player/NAME`: who a player is, and how they have played.

mod actions;
mod chart;
mod computer;
mod games;
mod header;
mod level;
mod operations;
mod ratings;
mod scale;
mod screen;

pub use screen::ProfileScreen;
