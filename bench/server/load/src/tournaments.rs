//! The time that a Swiss round takes to begin, and an arena's effect on the rest of the site.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use chrono::{DateTime, FixedOffset};
use clap::Args;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::gridfold::{Client, Table};
use crate::latencies;
use crate::tables::{Table as _, keep_playing};
use crate::wire::{post, text_at};

const ROUNDS: usize = 7;

#[derive(Args)]
pub struct SwissOptions {
    address: String,
    #[arg(long)]
    entrants: usize,
}

#[derive(Args)]
pub struct ArenaOptions {
    address: String,
    #[arg(long)]
    bots: usize,
    #[arg(long)]
    seconds: u64,
    /// How long a bot waits before each move.
    #[arg(long)]
    think_ms: u64,
}

struct Tournament {
    organiser: Client,
    /// The variable `$id`, as JSON.
    id: String,
}

impl Tournament {
    /// Creates a tournament of Tic-Tac-Toe, and enters guests who each have a socket.
    async fn open(address: &str, format: &str, entrants: usize) -> Result<(Self, Vec<Client>)> {
        let query = r#"mutation { signUp(input: {username: "Organiser", password: "benchmark"}) { token } }"#;
        let reply = post(address, "/graphql", json!({ "query": query })).await?;
        let bearer = format!("Bearer {}", text_at(&reply, "/data/signUp/token")?);
        let mut organiser = Client::connect(address, Some(bearer)).await?;
        let create = format!(
            "mutation($name: String!) {{ createTournament(input: {{name: $name, {format}, preset: TIC_TAC_TOE, \
             timeControl: {{initialSeconds: 600}}}}) {{ tournament {{ id }} userErrors {{ message }} }} }}"
        );
        let created = organiser.request(&create, r#""name":"Benchmark""#).await?;
        let id = format!(r#""id":"{}""#, text_at(&created, "/createTournament/tournament/id")?);
        let enter = async |_| {
            let mut client = Client::guest(address).await?;
            client.request(&mutation("joinTournament"), &id).await?;
            anyhow::Ok(client)
        };
        let clients =
            stream::iter(0..entrants).map(enter).buffer_unordered(32).try_collect().await?;
        Ok((Self { organiser, id }, clients))
    }

    async fn start(&mut self) -> Result<()> {
        self.organiser.request(&mutation("startTournament"), &self.id).await.map(drop)
    }

    async fn wait_until(&mut self, field: &str, value: usize) -> Result<()> {
        let query = format!("query($id: ID!) {{ tournament(id: $id) {{ {field} }} }}");
        while self.organiser.request(&query, &self.id).await?["tournament"][field] != value {
            sleep(Duration::from_millis(2)).await;
        }
        Ok(())
    }
}

fn mutation(name: &str) -> String {
    format!(
        "mutation($id: ID!) {{ {name}(input: {{tournamentId: $id}}) {{ userErrors {{ message }} }} }}"
    )
}

/// Times each round from the command that lets it begin until a query shows it. The games are
/// stored in the same transaction as the round.
pub async fn swiss(options: SwissOptions) -> Result<()> {
    let format = format!("format: SWISS, rounds: {ROUNDS}, breakSeconds: 0");
    let (mut tournament, mut clients) =
        Tournament::open(&options.address, &format, options.entrants).await?;
    let began = Instant::now();
    tournament.start().await?;
    tournament.wait_until("currentRound", 1).await?;
    let mut times = vec![began.elapsed()];
    for round in 2..=ROUNDS {
        let games = stream::iter(&mut clients).map(|client| game_to_lose(client, &tournament.id));
        let games: Vec<_> = games.buffer_unordered(32).try_collect().await?;
        let mut losers: Vec<_> = games.into_iter().flatten().collect();
        let last = losers.pop().context("the round has no game")?;
        stream::iter(losers).map(Ok).try_for_each_concurrent(32, resign).await?;
        tournament.wait_until("liveGameCount", 1).await?;

        let began = Instant::now();
        resign(last).await?;
        tournament.wait_until("currentRound", round).await?;
        times.push(began.elapsed());
    }
    println!("{}", latencies::summary(times));
    Ok(())
}

/// The client's game, if they are its loser. The game's random id picks the losing seat.
async fn game_to_lose<'a>(
    client: &'a mut Client,
    tournament: &str,
) -> Result<Option<(&'a mut Client, String)>> {
    let query = "query($id: ID!) { tournament(id: $id) { viewerGame { id viewerSeat } } }";
    let game = client.request(query, tournament).await?["tournament"]["viewerGame"].take();
    let Some(id) = game["id"].as_str() else { return Ok(None) };
    let loses = (id < "g") == (game["viewerSeat"] == "FIRST");
    Ok(loses.then(|| (client, format!(r#""id":"{id}""#))))
}

async fn resign((client, game): (&mut Client, String)) -> Result<()> {
    let query = "mutation($id: ID!) { resign(input: {gameId: $id}) { userErrors { message } } }";
    client.request(query, &game).await.map(drop)
}

pub async fn arena(options: ArenaOptions) -> Result<()> {
    let format = format!("format: ARENA, durationSeconds: {}", 2 * options.seconds);
    let (mut tournament, bots) = Tournament::open(&options.address, &format, options.bots).await?;
    let table = Table::open([&options.address; 2]).await?;
    let (waits, moves, unrelated) = (RefCell::default(), Cell::new(0), RefCell::default());
    let think = Duration::from_millis(options.think_ms);
    tournament.start().await?;

    let arena = stream::iter(bots).map(Ok);
    let arena = arena.try_for_each_concurrent(None, |bot| play(bot, think, &waits, &moves));
    let never = Cell::new(false);
    let both =
        async { tokio::try_join!(arena, keep_playing(table, Duration::ZERO, &unrelated, &never)) };
    timeout(Duration::from_secs(options.seconds), both).await.ok().transpose()?;

    let figures = json!({
        "moves_per_second": f64::from(moves.get()) / options.seconds as f64,
        "wait_ms": latencies::summary(waits.take()),
        "unrelated_move_ms": latencies::summary(unrelated.take()),
    });
    println!("{figures}");
    Ok(())
}

/// Answers `prompts` as a bot does. A wait runs from the end of one game to the creation of the
/// next, by the server's clock.
async fn play(
    mut bot: Client,
    think: Duration,
    waits: &RefCell<Vec<Duration>>,
    moves: &Cell<u32>,
) -> Result<()> {
    let prompts =
        "subscription { prompts { cells { row column } game { id createdAt finishedAt } } }";
    bot.begin(prompts, "").await?;
    let mut free_since = None;
    loop {
        let message: Value = serde_json::from_str(&bot.until(r#""prompts":"#).await?)?;
        let prompt = &message["payload"]["data"]["prompts"];
        let (game, cells) = (&prompt["game"], prompt["cells"].as_array().context("no cells")?);
        if cells.is_empty() {
            free_since = instant(&game["finishedAt"]);
            continue;
        }
        if let Some((free, paired)) = free_since.take().zip(instant(&game["createdAt"])) {
            waits.borrow_mut().push((paired - free).to_std().unwrap_or_default());
        }
        sleep(think).await;
        let cell = &cells[moves.get() as usize % cells.len()];
        let fields = format!(r#""gameId":{},"move":{{"place":{cell}}}"#, game["id"]);
        bot.mutate("makeMove", "MakeMoveInput", &fields).await?;
        moves.set(moves.get() + 1);
    }
}

fn instant(value: &Value) -> Option<DateTime<FixedOffset>> {
    DateTime::parse_from_rfc3339(value.as_str()?).ok()
}
