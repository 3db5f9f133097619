//! `/game`: a line game between two people at one screen.

mod app;
mod keeping;
mod link;
mod reducer;
mod result_dialog;
mod rules_dialog;
mod scoreboard;
mod sitting;
mod tally;

pub use app::App;
