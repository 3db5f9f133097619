//! Puzzles: choosing, judging, rating, the daily one, and those found in the site's games.

use domain::DAY;

use crate::support::*;

on_both_databases!(
    only_a_first_try_is_rated_and_a_tried_puzzle_does_not_come_again,
    a_missed_win_in_a_public_game_becomes_a_puzzle,
);

const FIELDS: &str = "{ id movesToWin rating solution { row column } }";

async fn next(player: &Client) -> Value {
    player.query(&format!("{{ it: nextPuzzle(preset: CONNECT_FOUR) {FIELDS} }}")).await["it"].take()
}

async fn daily(player: &Client) -> Value {
    player.query(&format!("{{ it: dailyPuzzle {FIELDS} }}")).await["it"].take()
}

async fn record(player: &Client) -> Value {
    player.query("{ it: puzzleRecord { rating tries streak } }").await["it"].take()
}

/// Plays the first `count` moves of the solution.
async fn follow(player: &Client, puzzle: &Value, count: usize) -> Value {
    let cells = puzzle["solution"].as_array().unwrap().iter().step_by(2).take(count);
    let moves: Vec<_> = cells.map(|cell| json!({ "place": cell })).collect();
    accepted(player.mutate("tryPuzzle", json!({ "puzzleId": puzzle["id"], "moves": moves })).await)
}

async fn only_a_first_try_is_rated_and_a_tried_puzzle_does_not_come_again(site: Site) {
    let ann = site.guest().await;
    let puzzle = next(&ann).await;
    let rating = |it: &Value| it["rating"].as_f64().unwrap();

    let begun = follow(&ann, &puzzle, 1).await;
    assert_eq!((&begun["progress"], &begun["reply"]), (&json!("CONTINUE"), &puzzle["solution"][1]));
    assert_eq!(record(&ann).await["tries"], 0);
    assert_eq!(follow(&ann, &puzzle, 7).await["progress"], "SOLVED");
    let after = record(&ann).await;
    assert!(rating(&after) > 1200.0);
    let now = ann.query(&format!("{{ puzzle(id: {}) {{ rating }} }}", puzzle["id"])).await;
    assert!(rating(&now["puzzle"]) < rating(&puzzle));

    accepted(ann.mutate("giveUpPuzzle", json!({ "puzzleId": puzzle["id"] })).await);
    assert_eq!(record(&ann).await, after);
    let mut seen = vec![puzzle["id"].clone()];
    for _ in 0..30 {
        let id = next(&ann).await["id"].take();
        assert!(!seen.contains(&id));
        accepted(ann.mutate("giveUpPuzzle", json!({ "puzzleId": id })).await);
        seen.push(id);
    }
    assert!(rating(&record(&ann).await) < 1200.0);
    assert_eq!(next(&ann).await["movesToWin"], 2);
}

#[tokio::test]
async fn a_visitor_is_judged_and_bad_input_is_named() {
    let site = Site::on_sqlite().await;
    let visitor = site.visitor();
    let puzzle = next(&visitor).await;
    let attempt = async |id: &Value, column: i32| {
        visitor.mutate("tryPuzzle", json!({ "puzzleId": id, "moves": [{ "drop": column }] })).await
    };

    assert_eq!(follow(&visitor, &puzzle, 7).await["progress"], "SOLVED");
    assert_eq!(code(&attempt(&puzzle["id"], 9).await), "ILLEGAL_MOVE");
    assert_eq!(reason(&attempt(&json!("no\0ne"), 0).await), "puzzle-not-found");
    assert_eq!(
        visitor.query("{ nextPuzzle(preset: BATTLESHIP) { id } }").await["nextPuzzle"],
        Value::Null
    );
}

#[tokio::test]
async fn the_daily_puzzle_is_the_same_for_all_and_builds_a_streak() {
    let site = Site::on_sqlite().await;
    let (ann, mut streaks) = (site.member("Ann").await, Vec::new());
    for days_later in [0, 0, 1, 2] {
        site.time.advance(days_later * DAY);
        let puzzle = daily(&ann).await;
        assert_eq!(daily(&site.visitor()).await["id"], puzzle["id"]);
        follow(&ann, &puzzle, 7).await;
        streaks.push(record(&ann).await["streak"].take());
    }
    assert_eq!(streaks, [1, 1, 2, 1]);
}

async fn a_missed_win_in_a_public_game_becomes_a_puzzle(site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let mut games = Vec::new();
    for (visibility, moves) in [("UNLISTED", "c6 c5 b6 c4"), ("PUBLIC", "b6 b5 c6 b4")] {
        let game = ann
            .start(json!({ "rules": { "preset": "CONNECT_FOUR" }, "visibility": visibility }), &ben)
            .await;
        ann.alternate(&ben, &game, &format!("{moves} g6")).await;
        accepted(ann.command("resign", &game).await);
        games.push(game);
    }

    let found =
        async || site.database.strings("SELECT id FROM puzzles WHERE game_id IS NOT NULL").await;
    eventually("a puzzle is found", async || !found().await.is_empty()).await;

    let query = format!("{{ puzzle(id: {:?}) {{ movesToWin game {{ id }} }} }}", found().await[0]);
    assert_eq!(
        ann.query(&query).await["puzzle"],
        json!({ "movesToWin": 2, "game": { "id": games[1] } })
    );
    assert_eq!(site.database.strings("SELECT 'one' FROM searched_games").await.len(), 1);
}
