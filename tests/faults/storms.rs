//! Many games through one fault after another, and then the check of what everyone was told.

use std::time::Duration;

use domain::GameId;
use fastrand::Rng;
use sea_orm::{ConnectionTrait, Statement};

use crate::crowd::Crowd;
use crate::history::{self, Anomaly, Deed, Log, Story};
use crate::nemesis::Fault::{self, *};
use crate::rig::{Layout, Rig};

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

/// The proof that all of this can fail, which needs no other build of the server.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_database_that_acknowledges_what_it_does_not_store_is_caught() {
    let mut rig = Rig::start(Layout::Sqlite).await;
    let forgetful = "CREATE TRIGGER forgetful BEFORE INSERT ON events
        WHEN NEW.data LIKE '%GameFinished%' BEGIN SELECT RAISE(IGNORE); END";
    let db = sea_orm::Database::connect(rig.database_url()).await.unwrap();
    db.execute_unprepared(forgetful).await.unwrap();
    let crowd = Crowd::gather(rig.visitors(), &mut Rng::with_seed(1)).await;
    crowd.break_off_after_a_resignation().await;

    let (_, anomalies) = reckon(&mut rig, crowd).await;

    let is_loss = |(_, anomaly): &(_, _)| matches!(anomaly, Anomaly::Lost(Deed::Resign, _));
    assert!(anomalies.iter().any(is_loss), "{anomalies:?}");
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
    for number in (1..=count).take_while(|_| !crowd.is_alarmed()) {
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
pub async fn reckon(rig: &mut Rig, crowd: Crowd) -> (Vec<Story>, Vec<(String, Anomaly)>) {
    let stories = crowd.leave().await;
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
