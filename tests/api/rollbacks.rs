//! A database that goes back under a running node, and the holes that this once left in the log.

use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    a_move_is_appended_only_on_top_of_the_event_that_it_was_decided_from,
    a_node_notices_that_its_last_event_has_been_replaced,
    a_retry_of_a_lost_move_makes_it_again,
    a_game_that_is_lost_whole_is_not_found,
    a_log_with_a_hole_opens_up_to_the_hole_and_the_game_goes_on,
    a_result_after_a_hole_is_kept,
    a_download_names_the_game_that_it_cannot_read,
    a_row_that_the_database_refuses_fails_no_other_game,
);

const CELLS: &str = "version board { ... on LineBoard { cells } }";

fn bits(game: &str) -> i64 {
    game.parse::<domain::GameId>().unwrap().bits()
}

/// Takes events out of the log, as a fail-over to a replica that never had them does.
async fn lose(site: &Site, game: &str, versions: &str) {
    let unguard = match site.database.is_postgres() {
        true => "ALTER TABLE events DISABLE TRIGGER USER",
        false => "DROP TRIGGER events_no_delete",
    };
    let guard = match site.database.is_postgres() {
        true => "ALTER TABLE events ENABLE TRIGGER USER".into(),
        false => site
            .database
            .strings("SELECT sql FROM sqlite_master WHERE name = 'events_no_delete'")
            .await
            .remove(0),
    };
    let delete =
        format!("DELETE FROM events WHERE game_id = {} AND version {versions}", bits(game));
    site.database.execute(&format!("{unguard}; {delete}; {guard}")).await.unwrap();
}

async fn versions(site: &Site) -> String {
    site.database
        .strings("SELECT CAST(version AS TEXT) FROM events ORDER BY events.version")
        .await
        .join(" ")
}

async fn is_told_to_start_again(watcher: &mut Socket) -> bool {
    watcher.receive().await["payload"][0]["extensions"]["reason"] == "version-unknown"
}

async fn a_move_is_appended_only_on_top_of_the_event_that_it_was_decided_from(mut site: Site) {
    let (ann, ben, game) = site.game(preset("GOMOKU")).await;
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;

    lose(&site, &game, "= 8").await;

    assert_eq!(code(&ben.play(&game, place("b3")).await), "NOT_YOUR_TURN");
    ann.alternate(&ben, &game, "c3 b3").await;
    assert_eq!(versions(&site).await, "1 2 3 4 5 6 7 8 9");
    assert_eq!(site.restart().await.game(&game, "moveCount").await["moveCount"], 6);
    site.verify();
}

async fn a_node_notices_that_its_last_event_has_been_replaced(mut site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    ann.alternate(&ben, &game, "a1 b1 a2").await;
    let mut watcher = ben.watch(&game, 5, "version").await;
    assert_eq!(watcher.next().await["version"], 6);
    let there = site.add_node().await;

    lose(&site, &game, "= 6").await;
    site.time.advance(domain::SECOND);
    accepted(ann.beside(&there).play(&game, place("c3")).await);

    assert_eq!(code(&ben.play(&game, place("c3")).await), "ILLEGAL_MOVE");
    assert_eq!(ben.game(&game, CELLS).await, there.game(&game, CELLS).await);
    assert!(is_told_to_start_again(&mut watcher).await);
    let mut watcher = ben.watch(&game, 0, "version").await;
    accepted(ben.play(&game, place("a2")).await);
    watcher.until(|event| event["version"] == 7).await;
    site.verify();
}

async fn a_retry_of_a_lost_move_makes_it_again(site: Site) {
    let (ann, _, game) = site.tic_tac_toe().await;
    let keyed = json!({ "gameId": game, "move": place("a1"), "idempotencyKey": "k" });
    accepted(ann.mutate("makeMove", keyed.clone()).await);

    lose(&site, &game, "= 4").await;

    assert_eq!(accepted(ann.mutate("makeMove", keyed).await)["game"]["version"], 4);
    assert_eq!(versions(&site).await, "1 2 3 4");
}

async fn a_game_that_is_lost_whole_is_not_found(site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    let mut watcher = ben.watch(&game, 2, "version").await;
    watcher.next().await;

    lose(&site, &game, "> 0").await;

    assert_eq!(reason(&ann.play(&game, place("a1")).await), "game-not-found");
    assert!(is_told_to_start_again(&mut watcher).await);
    assert_eq!(versions(&site).await, "");
}

async fn a_log_with_a_hole_opens_up_to_the_hole_and_the_game_goes_on(mut site: Site) {
    let (ann, ben, game) = site.game(preset("GOMOKU")).await;
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3 b3 a4").await;
    site.stop().await;
    lose(&site, &game, "= 8").await;

    let before = site.run(&["verify"]);
    assert!(!before.status.success());
    assert!(
        String::from_utf8_lossy(&before.stdout)
            .contains(&format!("game {game} has a hole in its log after event 7")),
        "{before:?}"
    );

    let node = site.add_node().await;
    assert_eq!(node.game(&game, "version").await["version"], 7);
    ann.beside(&node).alternate(&ben.beside(&node), &game, "c1 d1 c2").await;
    assert_eq!(versions(&site).await, "1 2 3 4 5 6 7 8 9 10");
    let after = site.run(&["verify"]);
    assert!(after.status.success(), "{after:?}");
    assert!(
        String::from_utf8_lossy(&after.stdout)
            .contains("had a hole in its log. Events set aside: 2")
    );
}

async fn a_result_after_a_hole_is_kept(mut site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let game = ann.start(crate::ratings::rated(), &ben).await;
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;
    site.stop().await;
    lose(&site, &game, "= 7").await;

    let rebuild = site.run(&["rebuild"]);

    assert!(rebuild.status.success(), "{rebuild:?}");
    let node = site.add_node().await;
    assert_eq!(
        node.game(&game, "moveCount outcome { winner }").await,
        json!({ "moveCount": 3, "outcome": { "winner": "FIRST" } })
    );
    assert!(node.get("/export/players/Ann.txt").await.text().await.unwrap().contains(&game));
    site.verify();
}

async fn a_download_names_the_game_that_it_cannot_read(mut site: Site) {
    let ann = site.member("Ann").await;
    let (damaged, sound) = (ann.create(preset("GOMOKU")).await, ann.create(preset("GOMOKU")).await);
    let junk = format!("INSERT INTO events VALUES ({}, 3, 0, NULL, 'junk')", bits(&damaged));
    site.database.execute(&junk).await.unwrap();
    let node = site.restart().await;

    let lines = node.get("/export/players/Ann.jsonl").await.text().await.unwrap();
    let moves = node.get("/export/players/Ann.txt").await.text().await.unwrap();

    let header = |game: &str| -> Value {
        serde_json::from_str(lines.lines().find(|line| line.contains(game)).unwrap()).unwrap()
    };
    assert_eq!(header(&damaged)["error"], "The server cannot read this game.");
    assert_eq!(header(&sound)["events"], 2);
    assert!(moves.contains(&format!("[Game \"{damaged}\"]\n[Error ")), "{moves}");
}

async fn a_row_that_the_database_refuses_fails_no_other_game(site: Site) {
    let refuse = match site.database.is_postgres() {
        true => "ALTER TABLE events ADD CHECK (data NOT LIKE '%Poison%')",
        false => {
            "CREATE TRIGGER poison BEFORE INSERT ON events WHEN NEW.data LIKE '%Poison%' BEGIN SELECT RAISE(ABORT, 'no'); END"
        }
    };
    site.database.execute(refuse).await.unwrap();
    let ann = site.guest().await;
    let names = ["Poison", "Sound"].repeat(60);

    let create =
        |name| ann.attempt("createGame", json!({ "rules": { "preset": "GOMOKU" }, "name": name }));
    let replies = join_all(names.iter().map(create)).await;

    assert_eq!(replies.iter().map(fault).collect::<Vec<_>>(), ["UNAVAILABLE", "none"].repeat(60));
}
