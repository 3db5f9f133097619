//! Games that were refereed elsewhere, from the folder in `GRIDFOLD_REFERENCE`.

use futures_util::StreamExt;

use crate::support::*;

on_both_databases!(
    #[ignore = "needs GRIDFOLD_REFERENCE"]
    refereed_games_replay_to_the_same_cells_and_results
);

async fn refereed_games_replay_to_the_same_cells_and_results(site: Site) {
    let folder = std::env::var("GRIDFOLD_REFERENCE").expect("GRIDFOLD_REFERENCE names a folder");
    let lines = std::fs::read_to_string(format!("{folder}/games.jsonl")).unwrap();
    let games: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!games.is_empty());
    let players = [site.guest().await, site.guest().await];

    futures_util::stream::iter(&games).for_each_concurrent(16, |game| replay(&players, game)).await;

    site.verify();
}

async fn replay(players: &[Client; 2], expected: &Value) {
    let rules: Value = ["placement", "rows", "columns", "inARow"]
        .map(|key| (key, expected[key].clone()))
        .into_iter()
        .collect();
    let game = players[0].start(json!({ "rules": { "line": rules } }), &players[1]).await;
    let (moves, cells) =
        (expected["moves"].as_array().unwrap(), expected["cells"].as_array().unwrap());
    let cells: Vec<_> =
        cells.iter().map(|cell| json!({ "row": cell[0], "column": cell[1] })).collect();

    for (index, play) in moves.iter().enumerate() {
        let player = &players[index % 2];
        if index == moves.len() / 2 {
            refuses_what_is_not_listed(player, &game, &rules, &cells[index]).await;
        }
        let status = accepted(player.play(&game, play.clone()).await)["game"]["status"].take();
        assert_eq!(status == "FINISHED", index + 1 == moves.len(), "{expected}");
    }

    let end = players[0].game(&game, "outcome { winner } events(afterVersion: 3) { ... on PiecePlayed { cell { row column } } }").await;
    assert_eq!(end["outcome"]["winner"], expected["winner"], "{expected}");
    assert_eq!(each(&end["events"], "cell")[..cells.len()], cells, "{expected}");
}

async fn refuses_what_is_not_listed(player: &Client, game: &str, rules: &Value, next: &Value) {
    let board =
        player.game(game, "board { ... on LineBoard { playableCells { row column } } }").await;
    let playable = board["board"]["playableCells"].as_array().unwrap();
    assert!(playable.contains(next));
    // The row of the next move, from one cell before the board to one cell after it.
    for column in -1..=rules["columns"].as_i64().unwrap() {
        let cell = json!({ "row": next["row"], "column": column });
        if !playable.contains(&cell) {
            assert_eq!(code(&player.play(game, json!({ "place": cell })).await), "ILLEGAL_MOVE");
        }
    }
}
