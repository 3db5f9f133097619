//! PostgreSQL as it is deployed: behind PgBouncer, and beside a standby that takes over.

use fastrand::Rng;

use crate::crowd::Crowd;
use crate::rig::{Disk, Node, Postgres, Rig};
use crate::storms::reckon;
use crate::support::*;

async fn loses_nothing(rig: &mut Rig, crowd: Crowd) {
    let (stories, anomalies) = reckon(rig, crowd).await;
    assert!(anomalies.is_empty(), "{anomalies:?}");
    assert!(stories.iter().any(|story| !story.acknowledged.is_empty()));
    assert_eq!(rig.verify(), None);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_nodes_and_the_commands_work_through_pgbouncer_in_transaction_mode() {
    let disk = Disk::new();
    let postgres = Postgres::create(disk.path()).await;
    postgres.set("synchronous_commit", "off").await;
    let (pooler, direct) = (postgres.pooler().await, postgres.url());
    let with_direct_url = Node::at(pooler.url.clone(), &["--direct-database-url", &direct]).await;
    let nodes = vec![with_direct_url, Node::at(pooler.url.clone(), &[]).await];
    let insist = "CREATE FUNCTION insist() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN ASSERT current_setting(''synchronous_commit'') = ''on''; RETURN NULL; END';
        CREATE TRIGGER insist AFTER INSERT ON events EXECUTE FUNCTION insist()";
    postgres.try_execute(insist).await.unwrap();
    let mut rig = Rig { nodes, postgres: Some(postgres), disk };

    let crowd = Crowd::gather(rig.visitors(), &mut Rng::with_seed(1)).await;
    for _ in 0..3 {
        crowd.progress("the start").await;
    }

    assert!(rig.nodes[0].is_ready().await && rig.nodes[1].is_ready().await);
    let listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
    assert_eq!(rig.postgres.as_ref().unwrap().try_execute(listeners).await.unwrap(), 1);
    let backup = rig.disk.path().join("backup").display().to_string();
    for command in [&["verify"][..], &["rebuild"], &["backup", &backup], &["rotate-signing-key"]] {
        let run =
            || gridfold().args(command).args(["--database-url", &pooler.url]).output().unwrap();
        let output = tokio::task::block_in_place(run);
        assert!(output.status.success(), "{output:?}");
    }
    loses_nothing(&mut rig, crowd).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn nodes_find_a_promoted_synchronous_standby_and_no_move_is_lost() {
    let (first_disk, disk) = (Disk::new(), Disk::new());
    let mut primary = Postgres::create(first_disk.path()).await;
    let mut standby = Postgres::standby(disk.path(), &primary).await;
    let (one, other) = (primary.listen_on_tcp().await, standby.listen_on_tcp().await);
    primary.set("synchronous_standby_names", "*").await;
    let is_synchronous = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'";
    eventually("the standby follows", async || {
        primary.try_execute(is_synchronous).await.unwrap() == 1
    })
    .await;
    let url = |(a, b): &(String, u16), (c, d): &(String, u16)| {
        format!("postgres://gridfold@{a}:{b},{c}:{d}/postgres")
    };
    let nodes =
        vec![Node::at(url(&one, &other), &[]).await, Node::at(url(&other, &one), &[]).await];
    let mut rig = Rig { nodes, postgres: Some(standby), disk };
    let crowd = Crowd::gather(rig.visitors(), &mut Rng::with_seed(1)).await;
    crowd.progress("the start").await;

    primary.crash();
    let standby = rig.postgres.as_ref().unwrap();
    standby.try_execute("SELECT pg_promote()").await.unwrap();

    crowd.progress("the promotion").await;
    let listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
    eventually("both nodes listen", async || standby.try_execute(listeners).await.unwrap() == 2)
        .await;
    loses_nothing(&mut rig, crowd).await;
}
