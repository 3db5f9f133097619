//! Tournaments, tested through the crate's public functions.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod arena;
mod commands;
mod formats;
mod round_robin;
mod simulation;
mod swiss;
