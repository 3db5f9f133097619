//! The Gridfold server.
//!
//! HTTP calls GraphQL, GraphQL calls the application modules (`games`, `accounts`, `competition`,
//! `community` and `live`), and those call the store. The rules are in the `domain` crate.

mod accounts;
mod app;
mod audit;
mod backup;
mod chores;
pub mod cli;
mod community;
mod competition;
mod computer;
mod config;
mod error;
mod games;
mod graphql;
mod http;
mod intake;
mod limits;
mod live;
mod metrics;
mod monitoring;
mod paging;
mod quotas;
mod secret;
mod server;
mod signals;
mod store;
mod time;
mod transcripts;
mod workers;

pub use config::Config;
pub use graphql::sdl;
pub use server::Server;
pub use time::Time;
