//! Quick pairing, for a crowd that seeks at the same instant.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::gridfold::{Client, guests};
use crate::latencies::summary;

const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Args)]
pub struct Options {
    address: String,
    /// An even number.
    #[arg(long)]
    seekers: usize,
}

/// Prints a line before the first seek, and then how long each player waited to hear of their game.
pub async fn run(Options { address, seekers }: Options) -> Result<()> {
    let mut players = guests(&address, seekers).await?;
    for player in &mut players {
        player.request("subscription { agenda { games { status } } }", "").await?;
    }
    sleep(Duration::from_secs(1)).await;
    println!("{}", json!({ "begun": true }));
    let began = Instant::now();
    let seek = async |player: &mut Client| {
        let seek =
            "mutation { seekGame(input: {preset: CONNECT_FOUR}) { userErrors { message } } }";
        player.begin(seek, "").await?;
        player.until("PLAYING").await.map(|_| began.elapsed())
    };
    let waits = timeout(PATIENCE, try_join_all(players.iter_mut().map(seek))).await;
    println!("{}", summary(waits.context("someone was never paired")??));
    // Their leaving is no part of the cost.
    sleep(Duration::from_millis(200)).await;
    Ok(())
}
