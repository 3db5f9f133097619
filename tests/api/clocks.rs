//! What time does to games, with the clock put forward and no waiting.

use domain::{HOUR, MINUTE, SECOND};

use crate::support::*;

on_both_databases!(
    a_flag_falls_once_when_nobody_is_connected,
    a_move_that_comes_after_the_flag_is_refused,
    time_with_no_node_up_is_charged_to_nobody,
    a_short_restart_after_a_crash_is_charged_to_nobody,
    a_short_failure_of_the_database_is_charged_to_nobody,
    the_time_in_which_a_node_drains_is_charged_to_nobody,
    a_game_that_stalls_at_the_start_is_aborted,
    a_disconnected_player_gets_a_countdown_and_then_the_win_can_be_claimed,
    an_open_game_leaves_the_lobby_only_when_nobody_attends_it,
);

fn ten_minutes() -> Value {
    json!({ "rules": { "preset": "TIC_TAC_TOE" }, "timeControl": { "initialSeconds": 600, "incrementSeconds": 5 } })
}

async fn under_way(site: &Site) -> (Client, Client, String) {
    let (ann, ben, game) = site.game(ten_minutes()).await;
    ann.alternate(&ben, &game, "a1 b1").await;
    (ann, ben, game)
}

async fn ending(client: &Client, game: &str) -> Value {
    let outcome = async || client.game(game, "outcome { winner reason }").await["outcome"].take();
    eventually("the game ends", async || !outcome().await.is_null()).await;
    outcome().await
}

async fn a_flag_falls_once_when_nobody_is_connected(mut site: Site) {
    site.add_node().await;
    let (ann, _, game) = under_way(&site).await;

    site.time.advance(10 * MINUTE);

    // Through the database, so that no request can be what ends it.
    eventually("the flag falls", async || {
        site.database.strings("SELECT status FROM games").await == ["finished"]
    })
    .await;
    assert_eq!(ending(&ann, &game).await, json!({ "winner": "SECOND", "reason": "TIMEOUT" }));
    assert_eq!(ann.history(&game).await[5..], ["GameFinished"]);
    let clock = ann.game(&game, "clock { running remainingMs(seat: FIRST) }").await;
    assert_eq!(clock["clock"], json!({ "running": null, "remainingMs": 0 }));
    site.verify();
}

async fn a_move_that_comes_after_the_flag_is_refused(site: Site) {
    let (ann, _, game) = under_way(&site).await;
    site.time.advance(10 * MINUTE);
    assert_eq!(code(&ann.play(&game, place("a2")).await), "GAME_OVER");
}

async fn time_with_no_node_up_is_charged_to_nobody(mut site: Site) {
    let (ann, _, game) = under_way(&site).await;
    site.time.advance(4 * MINUTE);
    site.stop().await;

    site.time.advance(3 * HOUR);
    let ann = ann.beside(&site.add_node().await);

    let clock = ann.game(&game, "clock { running remainingMs(seat: FIRST) }").await["clock"].take();
    assert_eq!(clock["running"], "FIRST");
    assert!(
        (5 * MINUTE..=6 * MINUTE + 10 * SECOND).contains(&clock["remainingMs"].as_i64().unwrap()),
        "{clock}"
    );
    accepted(ann.play(&game, place("a2")).await);
    assert_eq!(ann.history(&game).await[5..], ["TimeCredited", "PiecePlayed"]);
}

async fn seconds_credited(client: &Client, game: &str) -> f64 {
    let events =
        client.game(game, "clock { running } events { ... on TimeCredited { seconds } }").await;
    each(&events["events"], "seconds").iter().filter_map(Value::as_f64).sum()
}

async fn a_short_restart_after_a_crash_is_charged_to_nobody(mut site: Site) {
    let (_, _, game) = under_way(&site).await;
    site.kill();
    site.time.advance(300);
    site.config.outage_at_start = gridfold::Config::new(site.config.listen, "").outage_at_start;

    let node = site.add_node().await;

    assert!(seconds_credited(&node, &game).await >= 0.3);
}

async fn the_time_in_which_a_node_drains_is_charged_to_nobody(mut site: Site) {
    let (_, _, game) = under_way(&site).await;
    let (time, unfinished) = (site.time.clone(), raw::announce(&site, "192.0.2.1", 100).await);

    tokio::join!(biased; site.stop(), async {
    time.advance(20 * MINUTE);
    drop(unfinished);
    });

    let node = site.add_node().await;
    assert!(seconds_credited(&node, &game).await >= 1_200.0);
    assert_eq!(node.game(&game, "status").await["status"], "PLAYING");
}

async fn a_short_failure_of_the_database_is_charged_to_nobody(site: Site) {
    let (ann, _, game) = under_way(&site).await;
    let rename = async |from, to| {
        site.database.execute(&format!("ALTER TABLE {from} RENAME TO {to}")).await.unwrap()
    };
    rename("outages", "away").await;
    rename("games", "gone").await;
    assert_eq!(
        fault(&ann.attempt("makeMove", json!({ "gameId": game, "move": place("a2") })).await),
        "UNAVAILABLE"
    );
    site.time.advance(2 * SECOND);

    rename("gone", "games").await;
    rename("away", "outages").await;

    assert!(seconds_credited(&ann, &game).await >= 2.0);
}

async fn a_game_that_stalls_at_the_start_is_aborted(site: Site) {
    let (ann, _, game) = site.game(ten_minutes()).await;
    ann.play(&game, place("a1")).await;

    site.time.advance(MINUTE);

    assert_eq!(ending(&ann, &game).await, json!({ "winner": null, "reason": "ABORTED" }));
}

async fn a_disconnected_player_gets_a_countdown_and_then_the_win_can_be_claimed(mut site: Site) {
    let (ann, ben, game) = under_way(&site).await;
    accepted(ann.play(&game, place("a2")).await);
    let bens_socket = Socket::open(&ben.beside(&site.add_node().await)).await;
    let mut audience =
        ann.subscribe(&format!("gameAudience(gameId: {game:?}) {{ absences {{ seat }} }}")).await;
    audience.until(|it| it["absences"] == json!([])).await;
    assert_eq!(reason(&ann.command("claimWin", &game).await), "claim-needs-absence");

    drop(bens_socket);
    audience.until(|it| it["absences"] == json!([{ "seat": "SECOND" }])).await;
    assert_eq!(reason(&ann.command("claimWin", &game).await), "claim-too-early");

    site.time.advance(70 * SECOND);
    assert_eq!(
        ann.command("claimWin", &game).await["game"]["outcome"],
        json!({ "winner": "FIRST", "reason": "ABANDONMENT" })
    );
}

async fn an_open_game_leaves_the_lobby_only_when_nobody_attends_it(site: Site) {
    let (present, absent) = (site.guest().await, site.guest().await);
    let _socket = Socket::open(&present).await;
    let (attended, deserted) =
        (present.create(preset("GOMOKU")).await, absent.create(preset("GOMOKU")).await);

    // More than once if need be: a player's last request is noted up to a second after it.
    eventually("an open game ends", async || {
        site.time.advance(31 * MINUTE);
        site.visitor().game(&deserted, "status").await["status"] == "FINISHED"
    })
    .await;

    assert_eq!(ending(&site.visitor(), &deserted).await["reason"], "ABORTED");
    assert_eq!(site.visitor().game(&attended, "status").await["status"], "WAITING");
}
