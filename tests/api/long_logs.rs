//! Streams of several pages, which only marking boards have.

use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    a_stream_of_many_pages_is_whole_however_it_is_read,
    a_hole_at_the_end_of_a_page_is_not_taken_for_the_end_of_the_stream,
    a_key_holds_however_late_in_the_stream_it_was_used,
    a_snapshot_spares_a_cold_node_the_log_and_is_checked_and_remade,
);

const NO_HOLE: usize = 0;
const MARKS: &str = "... on MarkingBoard { marks { __typename } }";

/// A board whose events 3 to `last` each mark one more cell, stored behind the node's back.
async fn marked_until(site: &Site, owner: &Client, last: usize, hole: usize) -> String {
    let rules = json!({ "marking": { "size": 100, "ships": [{ "cells": [cell("a1")] }] } });
    let game = owner.create(json!({ "rules": rules })).await;
    let id = game.parse::<domain::GameId>().unwrap().bits();
    let insert = format!(
        r#"WITH RECURSIVE versions (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM versions WHERE n < {last})
        INSERT INTO events (game_id, version, at, data)
        SELECT game_id, n, at, '{{"CellMarked":{{"cell":[' || (n / 100) || ',' || (n % 100) || '],"mark":"White"}}}}'
        FROM versions, events WHERE game_id = {id} AND version = 2 AND n <> {hole}"#
    );
    site.database.execute(&insert).await.unwrap();
    game
}

fn marks(holder: &Value) -> usize {
    holder["board"]["marks"].as_array().unwrap().len()
}

async fn a_stream_of_many_pages_is_whole_however_it_is_read(mut site: Site) {
    let ann = site.member("Ann").await;
    let now = format!("board {{ {MARKS} }}");
    for (number, last) in [256, 257, 512, 513, 1_024, 1_700].into_iter().enumerate() {
        let game = marked_until(&site, &ann, last, NO_HOLE).await;
        let cold = site.add_node().await;

        let crowd = join_all([&ann, &cold, &cold, &cold].map(|it| it.game(&game, &now))).await;
        assert!(crowd.iter().all(|game| marks(game) == last - 2), "{last}");
        let past = format!("board(atVersion: {}) {{ {MARKS} }}", last - 1);
        assert_eq!(marks(&cold.game(&game, &past).await), last - 3);
        let mut watcher = cold.watch(&game, last as i64 - 1, &now).await;
        assert_eq!(marks(&watcher.receive().await["payload"]["data"]["gameEvents"]), last - 2);
        let data = text(&ann.query("{ viewerData }").await["viewerData"]);
        let games = serde_json::from_str::<Value>(&data).unwrap()["games"].take();
        let games = games.as_array().unwrap();
        let exported = games.iter().find(|it| it["id"] == game).unwrap();
        assert_eq!((games.len(), exported["events"].as_array().unwrap().len()), (number + 1, last));
    }
}

async fn a_hole_at_the_end_of_a_page_is_not_taken_for_the_end_of_the_stream(mut site: Site) {
    let game = marked_until(&site, &site.guest().await, 600, 512).await;

    let cold = site.restart().await;

    assert_eq!(cold.game(&game, "version").await["version"], 511);
    let stranded =
        site.database.strings("SELECT CAST(count(*) AS TEXT) FROM stranded_events").await;
    assert_eq!(stranded, ["88"]);
}

async fn a_key_holds_however_late_in_the_stream_it_was_used(mut site: Site) {
    let ann = site.guest().await;
    // The keys of events 1,999 and 2,000 stay in memory, and the next two do not.
    let game = marked_until(&site, &ann, 1_998, NO_HOLE).await;
    let other = marked_until(&site, &ann, 2_005, NO_HOLE).await;
    let stale = ann.beside(&site.add_node().await);
    stale.game(&game, "version").await;
    let mark = |game: &str, label, key| json!({ "gameId": game, "move": { "mark": cell(label) }, "idempotencyKey": key });
    let keys = ["k", "l", "m", "n"];
    for key in keys {
        accepted(ann.mutate("makeMove", mark(&game, "a99", key)).await);
    }

    let check = async |client: &Client| {
        for key in keys.into_iter().rev() {
            accepted(client.mutate("makeMove", mark(&game, "a99", key)).await);
            let reused = client.mutate("makeMove", mark(&game, "b99", key)).await;
            assert_eq!(code(&reused), "KEY_REUSED", "{key}");
        }
        assert_eq!(client.game(&game, "version").await["version"], 2_002);
    };
    check(&stale).await;
    check(&ann).await;
    let cold = ann.beside(&site.restart().await);
    check(&cold).await;

    accepted(cold.mutate("makeMove", mark(&other, "b99", "n")).await);
    assert_eq!(cold.game(&other, "version").await["version"], 2_006);
}

async fn a_snapshot_spares_a_cold_node_the_log_and_is_checked_and_remade(mut site: Site) {
    let ann = site.guest().await;
    let game = marked_until(&site, &ann, 4_095, NO_HOLE).await;
    for label in ["a1", "a1", "b1"] {
        accepted(ann.play(&game, json!({ "mark": cell(label) })).await);
    }
    let fields = format!("version moveCount board {{ {MARKS} ... on MarkingBoard {{ allSunk }} }}");
    let whole = ann.game(&game, &fields).await;
    assert_eq!(marks(&whole), 4_095);
    assert_eq!(site.restart().await.game(&game, &fields).await, whole);
    site.verify();

    // Only a node that reads the snapshot can come by this count.
    let forge = r#"UPDATE snapshots SET data = replace(data, '"moveCount":4094', '"moveCount":7')"#;
    site.database.execute(forge).await.unwrap();
    assert_eq!(site.restart().await.game(&game, "moveCount").await["moveCount"], 9);
    assert!(String::from_utf8_lossy(&site.run(&["verify"]).stdout).contains("its snapshot is not"));

    for damage in [
        "UPDATE snapshots SET data = replace(data, '\"at\":', '\"at\":1')",
        "UPDATE snapshots SET data = '{'",
        "DELETE FROM snapshots",
    ] {
        site.database.execute(damage).await.unwrap();
        assert_eq!(site.restart().await.game(&game, &fields).await, whole, "{damage}");
        assert!(site.run(&["rebuild"]).status.success());
        site.verify();
        assert_eq!(site.database.strings("SELECT data FROM snapshots").await.len(), 1);
    }
}
