//! What follows from a game's end happens once, whichever node does it.

use crate::support::*;

on_both_databases!(a_node_is_killed_between_a_games_end_and_its_handler);

/// The SQL that keeps every handler from finishing, and the SQL that lets them again.
pub fn obstacle(database: &Database) -> [&'static str; 2] {
    if database.is_postgres() {
        [
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';
             CREATE TRIGGER obstacle BEFORE DELETE ON outbox FOR EACH ROW EXECUTE FUNCTION refuse()",
            "DROP TRIGGER obstacle ON outbox",
        ]
    } else {
        [
            "CREATE TRIGGER obstacle BEFORE DELETE ON outbox BEGIN SELECT RAISE(ABORT, 'no'); END",
            "DROP TRIGGER obstacle",
        ]
    }
}

async fn a_node_is_killed_between_a_games_end_and_its_handler(mut site: Site) {
    site.stop().await;
    let [obstruct, clear] = obstacle(&site.database);
    site.database.execute(obstruct).await.unwrap();
    let node = Process::serve(&site.database);
    let (ann, ben) = (node.visitor().as_guest().await, node.visitor().as_guest().await);
    let game = ann.start(live_game(), &ben).await;
    let counted = async |node: &Client| {
        let query = "{ explorer(preset: TIC_TAC_TOE, moves: []) { moves { games } } }";
        each(&node.query(query).await["explorer"]["moves"], "games")
    };

    ann.alternate(&ben, &game, "a1 b1 a2 b2").await;
    assert!(
        site.database.strings("SELECT topic FROM outbox").await.is_empty(),
        "moves pay nothing"
    );
    accepted(ann.play(&game, place("a3")).await);
    let claimed = "SELECT topic FROM outbox WHERE topic = 'count-opening' AND attempts > 0";
    eventually("it is claimed", async || site.database.strings(claimed).await.len() == 1).await;
    assert!(counted(&ann).await.is_empty());
    drop(node);

    site.database.execute(clear).await.unwrap();
    let nodes = [site.restart().await, site.add_node().await];
    site.time.advance(domain::MINUTE);
    outbox_is_empty(&site).await;

    for node in &nodes {
        assert_eq!(counted(node).await, [1]);
    }
    site.verify();
}

pub fn live_game() -> Value {
    json!({ "rules": { "preset": "TIC_TAC_TOE" }, "timeControl": { "initialSeconds": 600 } })
}
