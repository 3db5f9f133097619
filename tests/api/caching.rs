//! Caching, shared rendering and batching must not change any answer.

use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(games_that_commit_together_keep_their_text_and_their_keys);

/// Sockets that sent the very same query, and have each had the first event.
async fn watchers(clients: &[&Client], game: &str, fields: &str) -> Vec<Socket> {
    let watch = clients.iter().map(async |client| {
        let mut socket = client.watch(game, 0, fields).await;
        socket.next().await;
        socket
    });
    join_all(watch).await
}

#[tokio::test(flavor = "multi_thread")]
async fn every_watcher_in_a_crowd_sees_every_move_while_others_leave() {
    let site = Site::on_sqlite().await;
    let (ann, ben, game) = site.tic_tac_toe().await;
    let visitor = site.visitor();
    let mut crowd = watchers(&[&visitor; 120], &game, "version").await;
    crowd.extend(watchers(&[&ben], &game, "version").await);

    ann.alternate(&ben, &game, "a1 b1").await;
    crowd.drain(10..70).for_each(drop);
    ann.alternate(&ben, &game, "a2 b2 a3").await;

    for socket in &mut crowd {
        assert_eq!(each(&socket.take(8).await, "version"), (2..=9).collect::<Vec<_>>());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_same_query_shows_a_fleet_to_its_owner_alone() {
    let site = Site::on_sqlite().await;
    let duel = json!({ "rules": { "preset": "BATTLESHIP" } });
    let (ann, ben, game) = site.game(duel).await;
    let mut sockets = watchers(&[&site.visitor(), &ann, &ben], &game, "record").await;

    let ship = |(row, length): (i32, i32)| {
        let cells: Vec<_> =
            (0..length).map(|column| json!({ "row": row, "column": column })).collect();
        json!({ "name": format!("Ship {row}"), "cells": cells })
    };
    let fleet: Vec<_> = (0..).zip([5, 4, 3, 3, 2]).map(ship).collect();
    accepted(ann.play(&game, json!({ "placeFleet": fleet })).await);

    for (socket, is_owner) in sockets.iter_mut().zip([false, true, false]) {
        let event = socket.until(|event| text(&event["record"]).contains("FleetPlaced")).await;
        assert_eq!(!text(&event["record"]).contains(r#""fleet":null"#), is_owner, "{event}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_same_query_answers_for_each_viewer_and_each_set_of_variables() {
    let site = Site::on_sqlite().await;
    let (ann, ben, eve) = (site.guest().await, site.guest().await, site.guest().await);
    accepted(eve.mutate("blockPlayer", json!({ "playerId": ben.id })).await);
    let game = ann.create(preset("TIC_TAC_TOE")).await;
    let fields = "version ... on PlayerJoined { player { viewerHasBlocked } }";
    let mut sockets = watchers(&[&ann, &eve], &game, fields).await;
    let query = "subscription($id: ID!, $last: Int!) { gameEvents(gameId: $id, afterVersion: 1) {
        ... on PlayerJoined { player { ratingHistory(preset: GOMOKU, last: $last) { at } } } } }";
    let mut with_variables = Vec::new();
    for last in [1, 2] {
        let mut socket = Socket::open(&ann).await;
        socket.start("1", query, json!({ "id": game, "last": last })).await;
        socket.next().await;
        with_variables.push(socket);
    }

    accepted(ben.command("joinGame", &game).await);

    for (socket, has_blocked) in sockets.iter_mut().zip([false, true]) {
        let joined = socket.until(|event| event["version"] == 3).await;
        assert_eq!(joined["player"]["viewerHasBlocked"], has_blocked);
    }
    for socket in &mut with_variables {
        assert_eq!(socket.next().await, json!({ "player": { "ratingHistory": [] } }));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mutation_that_was_valid_once_still_has_its_variables_checked() {
    let site = Site::on_sqlite().await;
    let (ann, ben, game) = site.tic_tac_toe().await;
    accepted(ann.play(&game, place("a1")).await);

    for input in [
        json!({ "gameId": game, "move": place("b1"), "expectedVerison": 4 }),
        json!({ "gameId": game, "move": place("b1"), "expectedVersion": "4" }),
        json!({ "gameId": game, "move": { "place": cell("b1"), "drop": 1 } }),
        json!({ "gameId": game, "move": { "place": null } }),
        json!({ "gameId": game, "move": { "stack": { "row": 0, "side": "UP" } } }),
        json!({ "gameId": null, "move": place("b1") }),
        json!({ "move": place("b1") }),
        Value::Null,
    ] {
        let reply = ben.attempt("makeMove", input.clone()).await;
        assert!(
            text(&reply["errors"][0]["message"]).starts_with("Invalid value"),
            "{input}: {reply}"
        );
    }
    assert_eq!(ben.game(&game, "moveCount").await["moveCount"], 1);
}

/// Two documents that select the same have separate plans, and must get the same answer.
#[tokio::test(flavor = "multi_thread")]
async fn a_move_and_its_event_are_the_same_however_the_query_is_written() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let mut sockets = Vec::new();
    for directive in ["", "@include(if: true)"] {
        let fields = format!("record kind: __typename version {directive}");
        sockets.extend(watchers(&[&ann], &game, &fields).await);
    }

    let play = |label, key| json!({ "gameId": game, "move": place(label), "idempotencyKey": key });
    let mut too_big = play("b1", "c");
    too_big["expectedVersion"] = (1_i64 << 40).into();
    for (client, input) in [
        (&ann, play("a1", "a")),
        (&ann, play("b1", "b")),
        (&ann, too_big),
        (&site.visitor(), play("b1", "d")),
    ] {
        for fields in [
            "userErrors { code } game { version n: moveCount id }",
            "game { id } game { version }",
            "game { id status firstPlayer { username } }",
        ] {
            let mut replies = Vec::new();
            for more in ["", "__typename"] {
                let query = format!(
                    "mutation($input: MakeMoveInput!) {{ it: makeMove(input: $input) {{ {fields} }} {more} }}"
                );
                let request = json!({ "query": query, "variables": { "input": input } });
                replies
                    .push(client.post().json(&request).send().await.unwrap().text().await.unwrap());
            }
            assert_eq!(replies[0], replies[1].replace(r#","__typename":"Mutation""#, ""));
        }
    }

    let event = sockets[0].until(|event| event["version"] == 4).await;
    assert_eq!(event["kind"], "PiecePlayed");
    assert_eq!(event, sockets[1].until(|event| event["version"] == 4).await);
}

async fn games_that_commit_together_keep_their_text_and_their_keys(mut site: Site) {
    let names = [r#"a "b" \"#, "NULL", "{1,2}", r"\x41 ', $1 ?", "رقعة 🎲"];
    let mut creators = Vec::new();
    for name in names.into_iter().cycle().take(30) {
        let mut input = preset("TIC_TAC_TOE");
        (input["name"], input["idempotencyKey"]) = (name.into(), name.into());
        creators.push((site.guest().await, input));
    }

    let games = join_all(creators.iter().map(|(player, input)| player.create(input.clone()))).await;

    let restarted = site.restart().await;
    for ((player, input), game) in creators.iter().zip(games) {
        let player = player.beside(&restarted);
        assert_eq!(player.game(&game, "name").await["name"], input["name"]);
        assert_eq!(player.create(input.clone()).await, game);
    }
    site.verify();
}
