//! `/tournaments` and `/tournament/ID`, and the tournaments that other pages list.

mod actions;
mod boards;
mod crosstable;
mod data;
mod form;
mod lists;
mod pairings;
mod room;
mod share;
mod standings;

pub use lists::{Placings, StartingSoon, Tournaments};
pub use room::TournamentScreen;
