//! Line games through the API, one command at a time.

use crate::support::*;

on_both_databases!(
    a_game_is_played_watched_and_replayed,
    a_refused_move_says_why_and_stores_nothing,
    a_newcomer_carries_on_after_a_player_leaves,
    a_key_makes_a_command_safe_to_repeat_after_a_restart,
    a_key_makes_creation_safe_to_repeat,
    a_node_with_a_stale_cache_catches_up_before_it_answers,
    the_database_refuses_to_change_the_log,
    one_unreadable_stream_leaves_the_others_alone,
    takebacks_and_draws_need_consent,
);

const CELLS: &str = "board { ... on LineBoard { cells } }";

async fn a_game_is_played_watched_and_replayed(site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    let mut watcher = site.visitor().watch(&game, 0, &format!("version {CELLS}")).await;

    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;

    let end = ben.game(&game, "status turn viewerSeat moveCount version outcome { winner reason winningCells { row column } }").await;
    let outcome = json!({ "winner": "FIRST", "reason": "LINE", "winningCells": (["a1", "a2", "a3"].map(cell)) });
    assert_eq!(
        end,
        json!({ "status": "FINISHED", "turn": null, "viewerSeat": "SECOND", "moveCount": 5, "version": 9, "outcome": outcome })
    );
    let live = watcher.take(9).await;
    assert_eq!(live, ben.game(&game, &format!("events {{ version {CELLS} }}")).await["events"]);
    let earlier = ben.game(&game, &CELLS.replace("board", "board(atVersion: 5)")).await;
    assert_eq!(earlier["board"]["cells"][0], json!(["FIRST", "SECOND", null]));
    assert_eq!(earlier["board"], live[4]["board"]);
    let page =
        ben.game(&game, &format!("events(afterVersion: 3, first: 2) {{ version {CELLS} }}")).await;
    assert_eq!(page["events"], json!([live[3], live[4]]));
}

async fn a_refused_move_says_why_and_stores_nothing(site: Site) {
    let (ann, ben, game) = site.game(preset("SIDE_STACKER")).await;
    ann.alternate(&ben, &game, "a4 b4 c4 d4 e4 f4 g4").await;

    let full = ben.play(&game, json!({ "stack": { "row": 3, "side": "LEFT" } })).await;
    let expected = json!({
        "code": "ILLEGAL_MOVE", "reason": "row-full", "field": ["input", "move"],
        "message": "Row 3 is full. Rows with room: 0, 1, 2, 4, 5, 6.",
        "arguments": [{ "name": "row", "value": "3" }, { "name": "open", "value": "0, 1, 2, 4, 5, 6" }],
    });
    assert_eq!(full, json!({ "game": null, "userErrors": [expected] }));
    assert_eq!(code(&ann.play(&game, place("a1")).await), "NOT_YOUR_TURN");
    assert_eq!(code(&site.guest().await.play(&game, place("a1")).await), "NOT_SEATED");
    assert_eq!(code(&ben.play("no such game", place("a1")).await), "NOT_FOUND");
    assert_eq!(code(&ben.play("000000000000", place("a1")).await), "NOT_FOUND");
    let stale = json!({ "gameId": game, "move": place("a1"), "expectedVersion": 9 });
    assert_eq!(code(&ben.mutate("makeMove", stale.clone()).await), "STALE");
    assert_eq!(fault(&site.visitor().attempt("makeMove", stale).await), "UNAUTHENTICATED");
    assert_eq!(ann.history(&game).await.len(), 10);

    let huge = json!({ "rules": { "line": { "placement": "DROP", "rows": 20, "columns": 7, "inARow": 4 } } });
    let refusal = &ann.mutate("createGame", huge).await["userErrors"][0];
    assert_eq!(refusal["field"], json!(["input", "rules", "line", "rows"]));
    assert_eq!(refusal["message"], "A board has 3 to 19 rows, not 20.");
}

async fn a_newcomer_carries_on_after_a_player_leaves(site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    ann.alternate(&ben, &game, "a1 b1 a2 b2").await;

    assert_eq!(ann.command("leaveGame", &game).await["game"]["status"], "WAITING");
    assert_eq!(code(&ben.play(&game, place("b3")).await), "NOT_STARTED");
    let cat = site.guest().await;
    accepted(cat.command("joinGame", &game).await);

    assert_eq!(cat.play(&game, place("a3")).await["game"]["outcome"]["winner"], "FIRST");
    site.verify();
}

async fn a_key_makes_a_command_safe_to_repeat_after_a_restart(mut site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    let keyed = |label, version| json!({ "gameId": game, "move": place(label), "expectedVersion": version, "idempotencyKey": "k" });
    accepted(ann.mutate("makeMove", keyed("a1", 3)).await);
    accepted(ben.mutate("makeMove", keyed("b1", 4)).await);
    accepted(ben.command("resign", &game).await);

    let ann = ann.beside(&site.restart().await);

    assert_eq!(accepted(ann.mutate("makeMove", keyed("a1", 3)).await)["game"]["version"], 6);
    assert_eq!(code(&ann.mutate("makeMove", keyed("c3", 3)).await), "KEY_REUSED");
}

async fn a_key_makes_creation_safe_to_repeat(mut site: Site) {
    let (ann, ben) = (site.guest().await, site.guest().await);
    let keyed = |name| json!({ "rules": { "preset": name }, "idempotencyKey": "k" });
    let game = ann.create(keyed("GOMOKU")).await;
    assert_ne!(ben.create(keyed("GOMOKU")).await, game);

    let ann = ann.beside(&site.restart().await);

    assert_eq!(ann.create(keyed("GOMOKU")).await, game);
    assert_eq!(code(&ann.mutate("createGame", keyed("CONNECT_FOUR")).await), "KEY_REUSED");
    assert_eq!(ann.history(&game).await, ["GameCreated", "PlayerJoined"]);
}

async fn a_node_with_a_stale_cache_catches_up_before_it_answers(mut site: Site) {
    let (ann, ben, game) = site.tic_tac_toe().await;
    let ben = ben.beside(&site.add_node().await);

    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;

    assert_eq!(ben.game(&game, "status").await["status"], "FINISHED");
}

async fn the_database_refuses_to_change_the_log(site: Site) {
    site.tic_tac_toe().await;
    for sql in ["UPDATE events SET at = 0", "DELETE FROM events"] {
        let error = site.database.execute(sql).await.unwrap_err();
        assert!(error.to_string().contains("events is append-only"), "{error}");
    }
}

async fn one_unreadable_stream_leaves_the_others_alone(site: Site) {
    let (ann, ben, damaged) = site.tic_tac_toe().await;
    let sound = ann.start(preset("TIC_TAC_TOE"), &ben).await;
    let id = damaged.parse::<domain::GameId>().unwrap().bits();

    site.database
        .execute(&format!(
            "INSERT INTO events (game_id, version, at, data) VALUES ({id}, 4, 0, 'nonsense')"
        ))
        .await
        .unwrap();

    let reply = ann
        .request(&format!("{{ game(id: {damaged:?}) {{ id }} games {{ nodes {{ id }} }} }}"))
        .await;
    assert_eq!(fault(&reply), "UNAVAILABLE");
    assert_eq!(reply["data"], json!({ "game": null, "games": { "nodes": [{ "id": sound }] } }));
    accepted(ann.play(&sound, place("a1")).await);
    assert!(String::from_utf8_lossy(&site.run(&["verify"]).stdout).contains(&damaged));
}

async fn takebacks_and_draws_need_consent(site: Site) {
    let (ann, ben, game) =
        site.game(json!({ "rules": { "preset": "TIC_TAC_TOE" }, "allowTakebacks": true })).await;
    let offer = |version| json!({ "gameId": game, "offerVersion": version });
    ann.alternate(&ben, &game, "a1 b1").await;

    ann.offer(&game, "TAKEBACK").await;
    let open = ben.game(&game, "openOffers { kind seat version }").await;
    assert_eq!(open["openOffers"], json!([{ "kind": "TAKEBACK", "seat": "FIRST", "version": 6 }]));
    assert_eq!(ben.mutate("acceptOffer", offer(6)).await["game"]["moveCount"], 0);

    ben.offer(&game, "DRAW").await;
    accepted(ann.mutate("dismissOffer", offer(8)).await);
    assert_eq!(code(&ann.mutate("acceptOffer", offer(8)).await), "STALE");
    assert_eq!(
        ann.history(&game).await[5..],
        ["OfferMade", "MovesTakenBack", "OfferMade", "OfferDismissed"]
    );
}
