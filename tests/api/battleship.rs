use crate::support::*;

on_both_databases!(
    a_duel_is_played_to_the_last_ship,
    fast_marks_on_one_socket_all_count_in_order,
    the_largest_marking_board_is_read_by_area,
);

async fn a_duel_is_played_to_the_last_ship(site: Site) {
    let (ann, ben, game) =
        site.game(json!({ "rules": { "duel": { "size": 4, "shipLengths": [2] } } })).await;
    let fleet = |a, b| json!({ "placeFleet": [{ "cells": [cell(a), cell(b)] }] });
    let fire = |label| json!({ "fire": cell(label) });
    assert_eq!(reason(&ann.play(&game, fleet("a1", "b2")).await), "ship-not-straight");
    accepted(ben.play(&game, fleet("c3", "c4")).await);
    accepted(ann.play(&game, fleet("a1", "b1")).await);

    accepted(ann.play(&game, fire("c3")).await);
    accepted(ben.play(&game, fire("d4")).await);
    assert_eq!(reason(&ann.play(&game, fire("c3")).await), "already-fired");
    assert_eq!(
        ann.play(&game, fire("c4")).await["game"]["outcome"],
        json!({ "winner": "FIRST", "reason": "FLEET_SUNK" })
    );

    let waters = "{ fleetPlaced ships { name isSunk } shots { result } }";
    let seen = site.visitor().game(&game, &format!("board {{ ... on DuelBoard {{ a: waters(seat: FIRST) {waters} b: waters(seat: SECOND) {waters} }} }}")).await;
    let half = |is_sunk, results: &[&str]| {
        let shots: Vec<_> = results.iter().map(|result| json!({ "result": result })).collect();
        json!({ "fleetPlaced": true, "ships": [{ "name": "Destroyer", "isSunk": is_sunk }], "shots": shots })
    };
    assert_eq!(
        seen["board"],
        json!({ "a": half(false, &["MISS"]), "b": half(true, &["HIT", "SUNK"]) })
    );
}

async fn fast_marks_on_one_socket_all_count_in_order(site: Site) {
    let ann = site.guest().await;
    let game = ann.create(json!({ "rules": { "marking": { "size": 10, "ships": [{ "name": "Tug", "cells": [cell("a1")] }] } } })).await;
    let cells: Vec<_> =
        (0..250).map(|index| json!({ "row": index % 10, "column": index % 7 })).collect();
    let mut socket = Socket::open(&ann).await;

    for (index, cell) in cells.iter().enumerate() {
        let input = json!({ "input": { "gameId": game, "move": { "mark": cell } } });
        socket.start(&index.to_string(), &mutation("makeMove"), input).await;
    }
    socket.take(cells.len()).await;

    let log = ann
        .game(&game, "events(afterVersion: 2) { ... on CellMarked { cell { row column } } }")
        .await;
    assert_eq!(each(&log["events"], "cell"), cells);

    // a1 has been clicked four times, so it is white.
    let board = "board { ... on MarkingBoard { allSunk ships { isSunk } } }";
    accepted(ann.play(&game, json!({ "mark": cell("a1") })).await);
    assert_eq!(
        ann.game(&game, board).await["board"],
        json!({ "allSunk": true, "ships": [{ "isSunk": true }] })
    );
    assert_eq!(ann.command("resetBoard", &game).await["game"]["status"], "PLAYING");
    assert_eq!(
        ann.game(&game, board).await["board"],
        json!({ "allSunk": false, "ships": [{ "isSunk": false }] })
    );
}

async fn the_largest_marking_board_is_read_by_area(site: Site) {
    let ann = site.guest().await;
    let ship = |n: i32| json!({ "cells": (0..10).map(|part| json!({ "row": n / 10, "column": n % 10 * 100 + part })).collect::<Vec<_>>() });
    let game = ann.create(json!({ "rules": { "marking": { "size": 1000, "ships": (0..10_000).map(ship).collect::<Vec<_>>() } } })).await;
    accepted(ann.play(&game, json!({ "mark": cell("all1000") })).await);
    let read = async |fields: &str| {
        ann.request(&format!(
            "{{ game(id: {game:?}) {{ board {{ ... on MarkingBoard {{ {fields} }} }} }} }}"
        ))
        .await
    };

    let corner =
        "area: { topLeft: { row: 999, column: 900 }, bottomRight: { row: 999, column: 999 } }";
    let near = read(&format!("ships({corner}) {{ name }} marks({corner}) {{ mark }}")).await;

    assert_eq!(
        near["data"]["game"]["board"],
        json!({ "ships": [{ "name": "Ship 10000" }], "marks": [{ "mark": "WHITE" }] })
    );
    assert_eq!(fault(&read("ships { cells { row } }").await), "TOO_COMPLEX");
    let names: String = (0..17).map(|number| format!("n{number}: name ")).collect();
    let tenth = "area: { topLeft: { row: 0, column: 0 }, bottomRight: { row: 99, column: 999 } }";
    let wide =
        read(&format!("ships({tenth}) {{ cells {{ {} }} }}", names.replace("name", "row"))).await;
    assert!(text(&wide["errors"][0]["message"]).contains("more than 500000 values"));
    assert_eq!(fault(&read(&format!("ships({corner}) {{ {names} }}")).await), "none");
    assert_eq!(
        fault(&read(&format!("marks({}) {{ mark }}", corner.replace("900", "1000"))).await),
        "INVALID_INPUT"
    );
}

#[tokio::test]
async fn a_ships_name_is_stored_as_a_keyboard_types_it() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let ships = json!([{ "name": "Nin\u{303}a", "cells": [cell("a1")] }]);

    let game = ann.create(json!({ "rules": { "marking": { "size": 2, "ships": ships } } })).await;

    let board = ann.game(&game, "board { ... on MarkingBoard { ships { name } } }").await;
    assert_eq!(board["board"]["ships"][0]["name"], "Ni\u{f1}a");
}
