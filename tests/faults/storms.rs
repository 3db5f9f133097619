//! Many games through one fault after another, and then the check of what everyone was told.

use std::time::Duration;

use domain::GameId;
use fastrand::Rng;
use sea_orm::{ConnectionTrait, Statement};

use crate::crowd::Crowd;
use crate::history::{self, Anomaly, Log, Story};
use crate::nemesis::Fault::{self, *};
use crate::rig::{Layout, Rig};
use crate::support::PATIENCE;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn storm_on_sqlite() {
    storm(Layout::Sqlite, Fault::all(Layout::Sqlite)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn storm_on_postgres() {
    storm(Layout::Postgres, &[KillNode, FillDisk, CrashPostgres, StallDatabase]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn storm_on_two_nodes() {
    let short =
        [KillNode, DrainNode, DropClients, RestartPostgres, CutListen, LoseCommit, DropDatabase];
    storm(Layout::TwoNodes, &short).await;
}

/// The proof that a storm can fail. A node refuses to start on such a database, but cannot stop
/// it from being changed afterwards.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_database_that_acknowledges_too_early_is_caught() {
    let mut rig = Rig::start(Layout::Postgres).await;
    let crowd = Crowd::gather(rig.visitors(), &mut Rng::with_seed(1)).await;
    let postgres = rig.postgres.as_mut().unwrap();
    for setting in ["synchronous_commit = off", "wal_writer_delay = '10s'"] {
        postgres.try_execute(&format!("ALTER SYSTEM SET {setting}")).await.unwrap();
    }
    postgres.try_execute("SELECT pg_reload_conf()").await.unwrap();

    for _ in 0..20 {
        crowd.progress("a crash").await;
        if crowd.is_surprised() {
            break;
        }
        tokio::task::block_in_place(|| postgres.crash());
        postgres.revive().await;
    }

    let (_, anomalies) = reckon(&mut rig, crowd).await;
    assert!(anomalies.iter().any(|(_, it)| matches!(it, Anomaly::Lost(..))), "{anomalies:?}");
}

/// Strikes with each of the `short` faults, or as many of all kinds as `GRIDFOLD_FAULTS` says.
async fn storm(layout: Layout, short: &[Fault]) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seed = setting("GRIDFOLD_FAULT_SEED").unwrap_or(1);
    let (kinds, count, longest) = match setting("GRIDFOLD_FAULTS") {
        Some(count) => (Fault::all(layout), count as usize, 6_000),
        None => (short, short.len(), 500),
    };
    let mut random = Rng::with_seed(seed);
    let mut rig = Rig::start(layout).await;
    let crowd = Crowd::gather(rig.visitors(), &mut random).await;
    crowd.progress("the start").await;

    let mut deck = Vec::new();
    for number in (1..=count).take_while(|_| !crowd.is_surprised()) {
        if deck.is_empty() {
            deck = kinds.to_vec();
            random.shuffle(&mut deck);
        }
        let fault = deck.pop().unwrap();
        println!("{layout:?}: fault {number} of {count} is {fault:?}");
        tokio::time::sleep(Duration::from_millis(random.u64(..200))).await;
        fault.strike(&mut rig, &crowd, &mut random, longest).await;
        crowd.progress(&format!("{fault:?}")).await;
    }

    let (retries, disk) = (crowd.retries(), rig.disk.kind());
    let (stories, anomalies) = reckon(&mut rig, crowd).await;
    anomalies.iter().for_each(|(game, anomaly)| println!("game {game}: {anomaly:?}"));
    assert!(anomalies.is_empty(), "the history has anomalies, with seed {seed}");
    assert_eq!(rig.verify(), None);
    let acknowledged: usize = stories.iter().map(|story| story.acknowledged.len()).sum();
    let seen: usize = stories.iter().flat_map(|story| &story.watchers).map(Vec::len).sum();
    println!(
        "{layout:?}: nothing lost in {count} faults, with seed {seed} and {disk}. Games: {}. \
         Acknowledged: {acknowledged}. Retries: {retries}. Seen: {seen}.",
        stories.len()
    );
}

/// Ends the games, kills every process, and holds the history against what is then on disk.
async fn reckon(rig: &mut Rig, crowd: Crowd) -> (Vec<Story>, Vec<(String, Anomaly)>) {
    let stories = tokio::time::timeout(PATIENCE, crowd.leave()).await.expect("a game never ended");
    rig.nodes.iter_mut().for_each(|node| node.kill());
    if let Some(postgres) = &mut rig.postgres {
        postgres.crash();
        postgres.revive().await;
    }
    let anomalies = history::check(&stories, &read_log(&rig.database_url()).await);
    (stories, anomalies)
}

/// Straight from the table, so that no cache and no code of the server's can cover for it.
async fn read_log(url: &str) -> Log {
    let db = sea_orm::Database::connect(url).await.unwrap();
    let select = "SELECT game_id, version, at, data FROM events ORDER BY game_id, version";
    let rows = db.query_all_raw(Statement::from_string(db.get_database_backend(), select)).await;
    let mut log = Log::new();
    for row in rows.unwrap() {
        let (game, version, at, data): (i64, i32, i64, String) =
            row.try_get_many_by_index().unwrap();
        let record = format!(r#"{{"version":{version},"at":{at},"event":{data}}}"#);
        let events = log.entry(GameId::from_bits(game).to_string()).or_default();
        events.push(serde_json::from_str(&record).unwrap());
    }
    log
}
