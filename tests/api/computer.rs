//! The computer as an opponent, analysis, and `gridfold solve`.

use std::io::Write;
use std::process::Stdio;

use crate::support::*;

on_both_databases!(
    the_computer_plays_a_whole_game_and_a_rematch_through_the_log,
    the_computer_resumes_after_a_restart_and_moves_once_on_two_nodes,
);

fn against_computer(preset: &str, seat: &str) -> Value {
    json!({ "rules": { "preset": preset }, "computerLevel": 8, "computerSeat": seat })
}

/// The game once it has ended or waits for the viewer.
async fn my_turn(player: &Client, game: &str) -> Value {
    let fields = "isViewersTurn moveCount outcome { winner } board { ... on LineBoard { playableCells { row column } } }";
    let is_ready = |state: Value| state["isViewersTurn"] == true || !state["outcome"].is_null();
    eventually("the computer moves", async || is_ready(player.game(game, fields).await)).await;
    player.game(game, fields).await
}

async fn the_computer_plays_a_whole_game_and_a_rematch_through_the_log(site: Site) {
    let ann = site.guest().await;
    let game = ann.create(against_computer("TIC_TAC_TOE", "SECOND")).await;
    let opponent = ann.game(&game, "secondPlayer { username computerLevel isOnline }").await;
    assert_eq!(
        opponent["secondPlayer"],
        json!({ "username": "Computer 8", "computerLevel": 8, "isOnline": true })
    );
    ann.offer(&game, "DRAW").await;
    eventually("it declines", async || ann.history(&game).await.contains(&json!("OfferDismissed")))
        .await;

    let mut state = my_turn(&ann, &game).await;
    while state["outcome"].is_null() {
        accepted(ann.play(&game, json!({ "place": state["board"]["playableCells"][0] })).await);
        state = my_turn(&ann, &game).await;
    }

    assert_eq!(state["outcome"]["winner"], "SECOND");
    ann.offer(&game, "REMATCH").await;
    eventually("it accepts", async || {
        !ann.game(&game, "rematch { id }").await["rematch"].is_null()
    })
    .await;
    let rematch = text(&ann.game(&game, "rematch { id }").await["rematch"]["id"]);
    assert_eq!(my_turn(&ann, &rematch).await["moveCount"], 1);
    assert_eq!(
        code(
            &site
                .visitor()
                .mutate("signUp", json!({ "username": "computer 8", "password": PASSWORD }))
                .await
        ),
        "USERNAME_TAKEN"
    );
    site.verify();
}

async fn the_computer_resumes_after_a_restart_and_moves_once_on_two_nodes(mut site: Site) {
    site.stop().await;
    let doomed = Process::serve(&site.database);
    let ann = doomed.visitor().as_guest().await;
    let game = ann.create(against_computer("CONNECT_FOUR", "FIRST")).await;

    drop(doomed);
    site.add_node().await;
    let ann = ann.beside(&site.add_node().await);

    assert_eq!(my_turn(&ann, &game).await["moveCount"], 1);
    site.verify();
}

#[tokio::test]
async fn the_computers_fleet_is_as_hidden_as_anyones() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let game = ann.create(against_computer("BATTLESHIP", "SECOND")).await;

    let placed = ann
        .watch(
            &game,
            3,
            "board { ... on DuelBoard { waters(seat: SECOND) { fleetPlaced ships { name } } } }",
        )
        .await
        .next()
        .await;

    assert_eq!(placed["board"]["waters"], json!({ "fleetPlaced": true, "ships": [] }));
}

#[tokio::test]
async fn analysis_says_unknown_unless_it_has_a_proof() {
    let site = Site::on_sqlite().await;
    let analyse = async |arguments: &str| {
        site.visitor()
            .request(&format!(
                "{{ analysis({arguments}) {{ verdict pliesToEnd bestCell {{ row column }} }} }}"
            ))
            .await
    };
    let four = "rules: { preset: CONNECT_FOUR }, budgetMs: 2000, moves:";

    let win = analyse(&format!("{four} [{}]", "{ drop: 0 } { drop: 1 } ".repeat(3))).await;

    assert_eq!(
        win["data"]["analysis"],
        json!({ "verdict": "WIN", "pliesToEnd": 1, "bestCell": cell("a3") })
    );
    assert_eq!(
        analyse("rules: { preset: GOMOKU }, moves: [], budgetMs: 1").await["data"]["analysis"]["verdict"],
        "UNKNOWN"
    );
    assert_eq!(fault(&analyse(&format!("{four} [{{ drop: 7 }}]")).await), "ILLEGAL_MOVE");
    assert_eq!(fault(&analyse("rules: { preset: BATTLESHIP }, moves: []").await), "INVALID_INPUT");
    let greedy = analyse("rules: { preset: GOMOKU }, moves: [], budgetMs: 2001").await;
    assert_eq!(greedy["errors"][0]["message"], "Analysis takes 1 to 2000 milliseconds, not 2001.");
}

#[test]
fn solve_scores_each_line_and_names_the_bad_ones() {
    let mut solve = gridfold();
    solve
        .args(["solve", "--preset", "connect-four"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = solve.spawn().unwrap();

    child
        .stdin
        .take()
        .unwrap()
        .write_all("\u{feff}4455 a note\r\n\n48\n121212".as_bytes())
        .unwrap();

    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "4455 18\n121212 18\n");
    assert!(output.stderr.starts_with(b"line 3: "));
    assert_eq!(output.status.code(), Some(1));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_computer_loses_no_game_on_time_in_its_own_queue() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let table = async |_| {
        let clock = json!({ "initialSeconds": 15 });
        let game = ann.create(json!({ "rules": { "preset": "GOMOKU" }, "computerLevel": 8, "timeControl": clock })).await;
        let mut events = ann.watch(&game, 3, "__typename ... on PiecePlayed { seat }").await;
        for corner in ["a1", "o15"] {
            ann.play(&game, place(corner)).await;
            events
                .until(|event| event["seat"] == "SECOND" || event["__typename"] == "GameFinished")
                .await;
        }
        ann.game(&game, "outcome { winner }").await["outcome"]["winner"].take()
    };

    let winners = futures_util::future::join_all((0..35).map(table)).await;

    assert!(!winners.contains(&json!("FIRST")), "{winners:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn one_addresss_long_analyses_do_not_hold_up_anothers() {
    let site = Site::limited().await;
    let ask = |address: &str, budget: u32| {
        let asker = site.visitor().sending(&[("x-forwarded-for", address)]);
        let query = format!(
            "{{ analysis(rules: {{ preset: GOMOKU }}, moves: [], budgetMs: {budget}) {{ __typename }} }}"
        );
        tokio::spawn(async move { asker.request(&query).await })
    };
    let mut long: Vec<_> = (0..20).map(|_| ask("192.0.2.1", 2_000)).collect();
    eventually("the first is answered", async || long.iter().any(|it| it.is_finished())).await;

    assert_eq!(fault(&ask("192.0.2.2", 10).await.unwrap()), "none");

    long.retain(|it| !it.is_finished());
    assert!(long.len() >= 15, "{}", long.len());
    long.iter().for_each(|it| it.abort());
}
