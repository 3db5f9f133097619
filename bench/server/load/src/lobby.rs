//! Visitors' home pages, with the web app's own operations, beside one table that keeps playing.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use futures_util::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::gridfold::{Client, Table, guests};
use crate::latencies::summary;
use crate::tables::Table as _;
use crate::wire::post;

const GAMES: usize = 90;
const MESSAGES: usize = 20;
const PATIENCE: Duration = Duration::from_secs(120);
/// What the last game of a burst is called, and what its last message says.
const LAST: &str = "Zugzwang";

static LOBBY: LazyLock<String> =
    LazyLock::new(|| one_line(include_str!("../../../../frontend/queries/lobby.graphql")));
static CHAT: LazyLock<String> =
    LazyLock::new(|| one_line(include_str!("../../../../frontend/queries/chat.graphql")));

fn one_line(document: &str) -> String {
    let lines: Vec<_> = document.lines().filter(|line| !line.starts_with('#')).collect();
    lines.join(" ")
}

#[derive(Args)]
pub struct Options {
    address: String,
    #[arg(long)]
    pages: usize,
}

/// After each stage, prints how long it took to reach every page, and the table's moves meanwhile.
pub async fn run(Options { address, pages }: Options) -> Result<()> {
    let mut players = guests(&address, GAMES).await?;
    let (moves, reached) = (Arc::new(Mutex::new(Vec::new())), Arc::new(AtomicUsize::new(0)));
    let mut open = open_pages(&address, pages, &reached).await?;
    let table = std::thread::spawn({
        let (address, moves) = (address.clone(), moves.clone());
        // A thread of its own, or its players would wait here behind the pages' reading.
        move || {
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?
                .block_on(keep_moving(&address, &moves))
        }
    });
    sleep(Duration::from_secs(2)).await;
    let report = |stage: &str, began: Instant| {
        ensure!(!table.is_finished(), "the table has stopped");
        let moves = summary(std::mem::take(&mut *moves.lock()));
        println!(
            "{}",
            json!({ "stage": stage, "seconds": began.elapsed().as_secs_f64(), "move_ms": moves })
        );
        Ok(())
    };

    for (stage, count) in [("games", GAMES), ("chat", MESSAGES)] {
        moves.lock().clear();
        let began = Instant::now();
        for (left, player) in (0..count).rev().zip(&mut players) {
            let text = if left == 0 { LAST } else { "Hello" };
            let call = match stage {
                "games" => "createGame(input: {rules: {preset: CONNECT_FOUR}, name: $text})",
                _ => "sendMessage(input: {room: {}, text: $text})",
            };
            let query =
                format!("mutation($text: String!) {{ {call} {{ userErrors {{ message }} }} }}");
            player.request(&query, &format!(r#""text":"{text}""#)).await?;
            sleep(Duration::from_secs(1) / count as u32).await;
        }
        while reached.load(Ordering::Relaxed) < pages {
            open.try_join_next().transpose()?.transpose()?;
            ensure!(began.elapsed() < PATIENCE, "a page never heard of the {stage}");
            sleep(Duration::from_millis(10)).await;
        }
        reached.store(0, Ordering::Relaxed);
        report(stage, began)?;
    }

    let began = Instant::now();
    open.shutdown().await;
    let _open = open_pages(&address, pages, &reached).await?;
    report("reconnecting", began)
}

/// Each page subscribes and loads its lists. It then counts into `reached` when it sees [`LAST`].
async fn open_pages(
    address: &str,
    count: usize,
    reached: &Arc<AtomicUsize>,
) -> Result<JoinSet<Result<()>>> {
    let open = async |_| {
        let mut page = Client::connect(address, None).await?;
        page.begin_named(&CHAT, "ChatUpdates", r#""spectators":false"#).await?;
        page.begin_named(&LOBBY, "LobbyUpdates", "").await?;
        page.until("isReset").await?;
        let variables = json!({ "status": "WAITING", "order": "NEWEST" });
        let list =
            json!({ "query": *LOBBY, "operationName": "LobbyGames", "variables": variables });
        let reply = post(address, "/graphql", list).await?;
        ensure!(reply["errors"].is_null(), "the server refused: {reply}");
        Ok(page)
    };
    let mut tasks = JoinSet::new();
    let mut pages = stream::iter(0..count).map(open).buffer_unordered(200);
    while let Some(page) = pages.try_next().await? {
        tasks.spawn(read_on(page, reached.clone()));
    }
    Ok(tasks)
}

async fn read_on(mut page: Client, reached: Arc<AtomicUsize>) -> Result<()> {
    loop {
        page.until(LAST).await?;
        reached.fetch_add(1, Ordering::Relaxed);
    }
}

/// About 30 moves a second, which is within the default quotas.
async fn keep_moving(address: &str, moves: &Mutex<Vec<Duration>>) -> Result<()> {
    let mut table = Table::open([address; 2]).await?;
    loop {
        table.start("GOMOKU").await?;
        // Colours alternate along every second row, so nobody wins.
        for ply in 0..120 {
            let sent = Instant::now();
            table.place(ply, 2 * (ply / 15), ply % 15).await?;
            moves.lock().push(sent.elapsed());
            sleep(Duration::from_millis(30)).await;
        }
    }
}
