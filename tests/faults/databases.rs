//! A database that still answers, but can no longer be trusted with moves.

use std::time::Duration;

use futures_util::future::join_all;

use crate::rig::{Layout, Node, Rig};
use crate::support::*;

const GUEST: &str = "mutation { signInAsGuest { token } }";

async fn is_not_ready(node: &Node, cause: &str) {
    let is_named = |said: String| said.starts_with("503 ") && said.contains(cause);
    eventually(cause, async || is_named(node.readiness().await)).await;
}

async fn recovers(node: &Node) {
    eventually("the node is ready", async || node.is_ready().await).await;
    let is_stored = async || fault(&node.visitor().request(GUEST).await) == "none";
    eventually("a guest is stored", is_stored).await;
}

fn refusal_to_start(rig: &Rig) -> String {
    let serve = ["serve", "--listen", "127.0.0.1:0", "--database-url", &rig.database_url()];
    let output = tokio::task::block_in_place(|| gridfold().args(serve).output().unwrap());
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

async fn is_not_ready_on_a_full_disk(layout: Layout) {
    let mut rig = Rig::start(layout).await;

    tokio::task::block_in_place(|| rig.disk.fill(&rig.writers()));
    // Under a file-size limit PostgreSQL cannot write its log at all, and shuts down.
    let cause = match (rig.disk.is_real(), layout) {
        (true, _) => "disk is full",
        (false, Layout::Sqlite) => "cannot write to its disk",
        (false, _) => "the database",
    };
    is_not_ready(&rig.nodes[0], cause).await;

    rig.disk.make_room(&rig.writers());
    if let Some(postgres) = &mut rig.postgres {
        postgres.revive().await;
    }
    recovers(&rig.nodes[0]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_is_not_ready_while_the_disk_of_sqlite_is_full() {
    is_not_ready_on_a_full_disk(Layout::Sqlite).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_is_not_ready_while_the_disk_of_postgres_is_full() {
    is_not_ready_on_a_full_disk(Layout::Postgres).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_is_not_ready_on_a_standby_until_that_is_promoted() {
    let mut rig = Rig::start(Layout::Postgres).await;

    let postgres = rig.postgres.as_mut().unwrap();
    postgres.install("standby.signal", "");
    postgres.restart().await;

    is_not_ready(&rig.nodes[0], "is a standby").await;
    assert!(refusal_to_start(&rig).contains("is a standby"));
    assert_eq!(rig.verify(), None, "commands can still read it");
    rig.postgres.as_ref().unwrap().try_execute("SELECT pg_promote()").await.unwrap();
    recovers(&rig.nodes[0]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_postgres_without_fsync_is_refused() {
    let rig = Rig::start(Layout::Postgres).await;
    let postgres = rig.postgres.as_ref().unwrap();

    postgres.set("fsync", "off").await;

    is_not_ready(&rig.nodes[0], "fsync is off").await;
    assert!(refusal_to_start(&rig).contains("fsync is off"));
    postgres.set("fsync", "on").await;
    recovers(&rig.nodes[0]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn commits_stay_synchronous_when_the_server_turns_that_off() {
    let mut rig = Rig::start(Layout::Postgres).await;
    let postgres = rig.postgres.as_ref().unwrap();
    let witness = "CREATE TABLE seen AS SELECT '' AS setting WHERE false;
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN INSERT INTO seen VALUES (current_setting(''synchronous_commit'')); RETURN NULL; END';
        CREATE TRIGGER note AFTER INSERT ON events EXECUTE FUNCTION note()";
    postgres.try_execute(witness).await.unwrap();
    let ann = rig.nodes[0].visitor().as_guest().await;

    for (server, session, is_restarted) in
        [("off", "on", false), ("off", "on", true), ("remote_apply", "remote_apply", true)]
    {
        postgres.set("synchronous_commit", server).await;
        if is_restarted {
            rig.nodes[0].kill();
            rig.nodes[0].start();
        }
        // On a new connection, as the old one ended with the node.
        ann.sending(&[]).create(preset("GOMOKU")).await;

        let take = format!("DELETE FROM seen WHERE setting = '{session}'");
        assert_eq!(postgres.try_execute(&take).await.unwrap(), 1, "{server}");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_missing_synchronous_standby_strands_no_more_than_one_pool() {
    let rig = Rig::start(Layout::Postgres).await;
    let (node, postgres) = (&rig.nodes[0], rig.postgres.as_ref().unwrap());
    let visitor = node.visitor();
    postgres.set("synchronous_standby_names", "absent").await;
    let stranded = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    eventually("a commit waits", async || postgres.try_execute(stranded).await.unwrap() > 0).await;

    for _ in 0..3 {
        let replies = join_all([(); 4].map(|()| visitor.request(GUEST))).await;
        assert!(replies.iter().all(|reply| fault(reply) == "UNAVAILABLE"), "{replies:?}");
        // Time for the node to open another pool, if it would.
        tokio::time::sleep(Duration::from_millis(400)).await;
    }

    assert!(postgres.try_execute(stranded).await.unwrap() <= 4);
    is_not_ready(node, "waiting for a synchronous standby").await;
    assert!(refusal_to_start(&rig).contains("waiting for a synchronous standby"));
    postgres.set("synchronous_standby_names", "").await;
    recovers(node).await;
}
