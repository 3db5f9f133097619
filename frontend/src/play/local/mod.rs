//! `/game`: a line game on this device, between two people or against the computer.

mod app;
mod keeping;
pub mod marking;
mod opponent;
mod reducer;
mod result_dialog;
mod rules_dialog;
mod saved;
mod scoreboard;
mod sitting;
mod tally;
mod unfinished;

pub use app::App;
