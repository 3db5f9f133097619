//! Plays games against a server, and prints what it measured as JSON lines.
//!
//! It shares the cores with the server, so it runs on one thread, speaks each protocol directly,
//! and looks for substrings where a client library would parse.

mod boardgame;
mod colyseus;
mod crowd;
mod gridfold;
mod latencies;
mod lobby;
mod pairing;
mod tables;
mod tournaments;
mod wire;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Tables of two sockets replay a drawn game of Tic-Tac-Toe.
    Tables(tables::Options),
    /// Spectators join one game on Gridfold, and then two players move.
    Crowd(crowd::Options),
    /// Players on Gridfold seek a game at the same instant.
    Pairing(pairing::Options),
    /// Home pages stay open on Gridfold through bursts of games and of chat, and then reconnect.
    Lobby(lobby::Options),
    /// Rounds of a Swiss on Gridfold, each timed until its games have begun.
    Swiss(tournaments::SwissOptions),
    /// Bots play an arena on Gridfold, beside one table that is not in it.
    Arena(tournaments::ArenaOptions),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(1 << 20)?;
    match Command::parse() {
        Command::Tables(options) => tables::run(options).await,
        Command::Crowd(options) => crowd::run(options).await,
        Command::Pairing(options) => pairing::run(options).await,
        Command::Lobby(options) => lobby::run(options).await,
        Command::Swiss(options) => tournaments::swiss(options).await,
        Command::Arena(options) => tournaments::arena(options).await,
    }
}
