//! The rules, tested through the crate's public functions.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod clocks;
mod conformance;
mod counts;
mod duel;
mod fairness;
mod formats;
mod life;
mod line;
mod marking;
mod notation;
mod offers;
mod positions;
mod records;
mod reversi;
mod support;
mod tournament_games;
