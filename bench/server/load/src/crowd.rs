//! One game of Gomoku with many spectators.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use futures_util::{StreamExt, TryStreamExt, future, stream};
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::gridfold::{Client, SEATED, Table};
use crate::latencies::summary;
use crate::tables::Table as _;

/// In each round a move is left alone, and then two more follow each other at once.
const ROUNDS: usize = 20;
const PAUSE: Duration = Duration::from_millis(300);
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Args)]
pub struct Options {
    address: String,
    #[arg(long)]
    spectators: usize,
}

/// When each move was sent, and how long it took to reach the opponent.
type Moves = Vec<(Instant, Duration)>;

/// Prints a line before the spectators come, one when they are all idle, and then the figures.
pub async fn run(Options { address, spectators }: Options) -> Result<()> {
    let (game_sender, game) = tokio::sync::oneshot::channel();
    let (start, started) = tokio::sync::oneshot::channel();
    let node = address.clone();
    // A thread of their own, or the players would wait here behind the spectators' reading.
    let players = tokio::task::spawn_blocking(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut table = Table::open([&node, &node]).await?;
            table.start("GOMOKU").await?;
            _ = game_sender.send(table.game.clone());
            started.await?;
            play(table).await
        })
    });
    let Ok(game) = game.await else { return players.await?.map(drop) };

    println!("{}", json!({ "spectators": 0 }));
    sleep(PAUSE).await;
    let join = async |_| {
        let mut client = Client::connect(&address, None).await?;
        client.watch(&game, SEATED - 1).await?;
        client.see(SEATED).await?;
        anyhow::Ok(tokio::spawn(follow(client)))
    };
    let crowd: Vec<_> = stream::iter(0..spectators).map(join).buffered(32).try_collect().await?;
    sleep(Duration::from_secs(2)).await;
    println!("{}", json!({ "spectators": spectators }));
    sleep(PAUSE).await;

    start.send(()).map_err(|()| anyhow!("the players have gone"))?;
    let moves = timeout(PATIENCE, players).await.context("the players stalled")???;
    let crowd =
        timeout(PATIENCE, future::try_join_all(crowd)).await.context("a spectator stalled")??;
    let seen = crowd.into_iter().collect::<Result<Vec<_>>>()?;
    let plies = |first| (first..moves.len()).step_by(3);
    let to_last = |ply: usize| Some(seen.iter().map(|times| times[ply]).max()? - moves[ply].0);
    let figures = json!({
        "last_spectator_ms": summary(plies(0).filter_map(to_last).collect()),
        "move_ms": summary(plies(0).map(|ply| moves[ply].1).collect()),
        "instant_reply_ms": summary(plies(2).map(|ply| moves[ply].1).collect()),
    });
    println!("{figures}");
    Ok(())
}

async fn play(mut table: Table) -> Result<Moves> {
    let mut moves = Vec::new();
    for ply in 0..3 * ROUNDS {
        let sent = Instant::now();
        // Colours alternate along every second row, so nobody wins.
        table.place(ply, 2 * (ply / 15), ply % 15).await?;
        moves.push((sent, sent.elapsed()));
        if ply % 3 != 1 {
            sleep(PAUSE).await;
        }
    }
    Ok(moves)
}

/// When each move was seen.
async fn follow(mut client: Client) -> Result<Vec<Instant>> {
    let mut seen = Vec::with_capacity(3 * ROUNDS);
    for ply in 0..3 * ROUNDS {
        client.see(SEATED + 1 + ply).await?;
        seen.push(Instant::now());
    }
    Ok(seen)
}
