//! The server from outside: over HTTP and sockets, on real SQLite and real PostgreSQL.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

/// Runs each `async fn name(site: Site)` once on each database.
macro_rules! on_both_databases {
    ($($(#[$attribute:meta])* $name:ident),* $(,)?) => {$(
        mod $name {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            $(#[$attribute])*
            async fn sqlite() {
                super::$name(crate::support::Site::on_sqlite().await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            $(#[$attribute])*
            async fn postgres() {
                super::$name(crate::support::Site::on_postgres().await).await;
            }
        }
    )*};
}

mod accounts;
mod administration;
mod backups;
mod battleship;
mod bots;
mod caching;
mod chat;
mod cli;
mod clocks;
mod closed_site;
mod computer;
mod connections;
mod cookies;
mod cursors;
mod databases;
mod deployment;
mod erasure;
mod execution;
mod explorer;
mod export;
mod fair_play;
mod fixtures;
mod games;
mod guesses;
mod http;
mod integrators;
mod keys;
mod large_boards;
mod layers;
mod limits;
mod lobby;
mod long_logs;
mod memory;
mod moderation;
mod monitoring;
mod notifications;
mod outbox;
mod pairing;
mod privacy;
mod proxies;
mod puzzles;
mod races;
mod ratings;
mod recovery;
mod reference;
mod reversi;
mod rollbacks;
mod schema;
mod secrecy;
mod settings;
mod sockets;
mod support;
mod tokens;
mod tournaments;
