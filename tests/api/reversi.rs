//! Reversi online, where one player can move twice in a row.

use crate::support::*;

on_both_databases!(a_pass_keeps_the_turn_the_clock_and_the_prompt_with_the_mover);

async fn a_pass_keeps_the_turn_the_clock_and_the_prompt_with_the_mover(site: Site) {
    let terms = json!({
        "rules": { "preset": "REVERSI" }, "allowTakebacks": true, "timeControl": { "initialSeconds": 600 },
    });
    let (ann, ben, game) = site.game(terms).await;
    assert_eq!(reason(&ann.play(&game, place("a1")).await), "nothing-to-turn");

    ann.alternate(&ben, &game, "d3 c3 b3 b2 f5 a3 a1 c1").await;

    let fields = "turn board { ... on ReversiBoard { cells playableCells { row column } } }";
    let shown = ann.game(&game, fields).await;
    assert_eq!(
        (&shown["turn"], &shown["board"]["cells"][0][2]),
        (&json!("SECOND"), &json!("SECOND"))
    );
    assert_eq!(code(&ann.play(&game, place("e3")).await), "NOT_YOUR_TURN");
    let prompt = ben.subscribe("prompts { cells { row column } }").await.next().await;
    assert_eq!(prompt["cells"], json!([cell("e3"), cell("f6")]));
    assert_eq!(prompt["cells"], shown["board"]["playableCells"]);

    accepted(ben.play(&game, place("e3")).await);
    accepted(ann.offer(&game, "TAKEBACK").await);
    let version = ben.game(&game, "version").await["version"].take();
    accepted(ben.mutate("acceptOffer", json!({ "gameId": game, "offerVersion": version })).await);
    assert_eq!(ann.game(&game, "turn moveCount").await, json!({ "turn": "FIRST", "moveCount": 6 }));

    ann.alternate(&ben, &game, "a1 c1").await;
    site.time.advance(11 * domain::MINUTE);
    let flagged = json!({ "winner": "FIRST", "reason": "TIMEOUT" });
    let outcome = async || ann.game(&game, "outcome { winner reason }").await["outcome"] == flagged;
    eventually("Ben's clock runs out", outcome).await;
    let record = ann.get(&format!("/export/games/{game}.txt")).await.text().await.unwrap();
    assert!(record.contains("d3c3b3b2f5a3a1c1 1-0"), "{record}");
    site.verify();
}

#[tokio::test]
async fn the_computer_plays_a_whole_game_and_the_engine_analyses_one() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let mut prompts = ann.subscribe("prompts { kind cells { row column } }").await;
    let game = ann.create(json!({ "rules": { "preset": "REVERSI" }, "computerLevel": 3 })).await;

    loop {
        let prompt = prompts.next().await;
        if prompt["kind"] == "GAME_OVER" {
            break;
        }
        accepted(ann.play(&game, json!({ "place": prompt["cells"][0] })).await);
    }

    assert_eq!(ann.game(&game, "outcome { reason }").await["outcome"]["reason"], "PIECE_COUNT");
    let query = "{ analysis(rules: { preset: REVERSI }, moves: []) { moves { cell { row } } } }";
    assert_eq!(each(&ann.query(query).await["analysis"]["moves"], "cell").len(), 4);
}
