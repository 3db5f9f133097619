//! The loop that every server is measured by.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use futures_util::{StreamExt, TryStreamExt, future, stream};
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::{boardgame, colyseus, gridfold, latencies};

/// Cells from 0 to 8, row by row.
const DRAWN_GAME: [u8; 9] = [0, 1, 2, 4, 3, 5, 7, 6, 8];
/// A game that takes longer has stalled.
const PATIENCE: Duration = Duration::from_secs(120);

/// Two sockets that play one game after another.
pub trait Table: Sized {
    /// The first player connects to the first address, and the second to the second.
    async fn open(addresses: [&str; 2]) -> Result<Self>;
    /// Returns when a new game is ready for its first move.
    async fn begin(&mut self) -> Result<()>;
    /// Returns when the opponent has seen the move. `ply` counts from 0.
    async fn play(&mut self, ply: usize, cell: u8) -> Result<()>;
}

#[derive(Clone, Copy, ValueEnum)]
enum Server {
    Gridfold,
    Boardgame,
    Colyseus,
}

#[derive(Args)]
pub struct Options {
    server: Server,
    address: String,
    /// More nodes. The two players of each table are then on different ones.
    #[arg(long, value_delimiter = ',')]
    others: Vec<String>,
    /// The least time from one game's start to the next, so that a table stays within its quotas.
    #[arg(long, default_value_t = 0)]
    game_ms: u64,
    #[arg(long)]
    tables: usize,
    #[arg(long)]
    seconds: u64,
    #[arg(long, default_value_t = 3)]
    warm_up: u64,
}

pub async fn run(options: Options) -> Result<()> {
    match options.server {
        Server::Gridfold => measure::<gridfold::Table>(options).await,
        Server::Boardgame => measure::<boardgame::Table>(options).await,
        Server::Colyseus => measure::<colyseus::Table>(options).await,
    }
}

/// Prints one line when the measured time begins, and one with the figures when it ends.
async fn measure<T: Table>(options: Options) -> Result<()> {
    let nodes: Vec<&str> =
        [&options.address].into_iter().chain(&options.others).map(String::as_str).collect();
    let node = |number: usize| nodes[number % nodes.len()];
    let tables = stream::iter(0..options.tables).map(|it| T::open([node(it), node(it + 1)]));
    let tables: Vec<T> = tables.buffer_unordered(32).try_collect().await?;
    let (times, is_over) = (RefCell::new(Vec::new()), Cell::new(false));
    let pace = Duration::from_millis(options.game_ms);
    let play = stream::iter(tables).enumerate().map(async |(number, table)| {
        sleep(pace.mul_f64(number as f64 / options.tables as f64)).await;
        keep_playing(table, pace, &times, &is_over).await
    });
    let play = play.buffer_unordered(options.tables).try_for_each(future::ok);
    let watch = async {
        sleep(Duration::from_secs(options.warm_up)).await;
        times.take();
        println!("{}", json!({ "begun": true }));
        let began = Instant::now();
        sleep(Duration::from_secs(options.seconds)).await;
        let (times, seconds) = (times.take(), began.elapsed().as_secs_f64());
        let moves = times.len();
        println!(
            "{}",
            json!({ "moves": moves, "seconds": seconds, "ms": latencies::summary(times) })
        );
        is_over.set(true);
        Ok(())
    };
    tokio::try_join!(play, watch).map(drop)
}

/// The game under way is played to its end, so that no stalled table goes unnoticed.
pub async fn keep_playing(
    mut table: impl Table,
    pace: Duration,
    times: &RefCell<Vec<Duration>>,
    is_over: &Cell<bool>,
) -> Result<()> {
    while !is_over.get() {
        let next_game = tokio::time::Instant::now() + pace;
        let game = async {
            table.begin().await?;
            for (ply, cell) in DRAWN_GAME.into_iter().enumerate() {
                let sent = Instant::now();
                table.play(ply, cell).await?;
                times.borrow_mut().push(sent.elapsed());
            }
            anyhow::Ok(())
        };
        timeout(PATIENCE, game).await.context("a game stalled")??;
        if !pace.is_zero() {
            tokio::time::sleep_until(next_game).await;
        }
    }
    Ok(())
}
