//! The Gridfold server. The rules are in the `domain` crate.
//!
//! The modules are in layers, one to each paragraph below. A module imports only from the
//! paragraphs under its own, and `tests/api/layers.rs` fails if one does otherwise.

pub mod cli;

mod server;

mod transport;

mod graphql;

mod app;

mod lobby;
mod moderation;

mod matchmaking;

mod chat;
mod computer;
mod downloads;
mod email;
mod follows;
mod notifications;
mod previews;
mod puzzles;
mod ratings;
mod statistics;
mod webhooks;

mod tournaments;

mod games;

mod accounts;

mod backup;
mod eventlog;
mod presence;

mod platform;

pub use graphql::sdl;
pub use platform::config::Config;
pub use platform::time::Time;
pub use server::Server;
