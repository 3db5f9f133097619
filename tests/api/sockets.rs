//! The `graphql-transport-ws` protocol.

use crate::support::*;

#[tokio::test]
async fn a_breach_of_the_protocol_closes_the_socket_with_its_code() {
    let site = Site::on_sqlite().await;
    let init = json!({ "type": "connection_init" });
    let lobby = json!({ "type": "subscribe", "id": "1", "payload": { "query": "subscription { lobby { isReset } }" } });
    let cases = [
        (vec![lobby.clone()], 4401),
        (vec![json!({ "type": "shout" })], 4400),
        (vec![init.clone(), init.clone()], 4429),
        (vec![init, lobby.clone(), lobby], 4409),
    ];
    for (messages, code) in cases {
        let mut socket = Socket::connect(&site.visitor().url, &[]).await;
        for message in messages {
            socket.send(message).await;
        }
        let mut last = Value::Null;
        while last.get("closed").is_none() {
            last = socket.receive().await;
        }
        assert_eq!(last["closed"], code);
    }
}

#[tokio::test]
async fn the_limits_hold_on_a_socket_and_leave_it_open() {
    let site = Site::on_sqlite().await;
    let mut socket = Socket::open(&site.visitor()).await;

    for (query, _) in crate::http::excessive_queries() {
        socket.start("q", &query, json!({})).await;
        assert_eq!(socket.error().await, "TOO_COMPLEX");
    }
    for id in 0..=100 {
        socket.start(&id.to_string(), "subscription { lobby { isReset } }", json!({})).await;
        assert_eq!(socket.receive().await["type"], if id < 100 { "next" } else { "error" });
    }

    socket.send(json!({ "type": "ping", "payload": {} })).await;
    assert_eq!(socket.receive().await["type"], "pong");
}

#[tokio::test]
async fn a_completed_subscription_frees_its_id_and_sends_no_more() {
    let site = Site::on_sqlite().await;
    let (ann, _, game) = site.tic_tac_toe().await;
    let mut socket = ann.watch(&game, 2, "version").await;
    socket.next().await;

    socket.send(json!({ "type": "complete", "id": "1" })).await;
    socket.start("1", &mutation("resign"), json!({ "input": { "gameId": game } })).await;

    assert_eq!(socket.next().await["game"]["status"], "FINISHED");
    assert_eq!(socket.receive().await, json!({ "type": "complete", "id": "1" }));
    assert_eq!(ann.watch(&game, 9, "version").await.error().await, "INVALID_INPUT");
}

#[tokio::test]
async fn nothing_runs_on_a_socket_after_its_own_sign_out() {
    let site = Site::on_sqlite().await;
    let (ann, ben, game) = site.tic_tac_toe().await;
    let mut socket = Socket::open(&ann).await;

    socket.start("1", "mutation { signOut { userErrors { code } } }", json!({})).await;
    socket.start("2", &mutation("resign"), json!({ "input": { "gameId": game } })).await;

    assert_eq!(socket.next().await, json!({ "userErrors": [] }));
    while socket.receive().await.get("closed").is_none() {}
    assert_eq!(ben.game(&game, "status").await["status"], "PLAYING");
}

#[tokio::test]
async fn a_stopping_node_tells_its_sockets_to_come_back() {
    let mut site = Site::on_sqlite().await;
    let mut socket = site.visitor().subscribe("lobby { isReset }").await;
    socket.next().await;

    site.stop().await;

    assert_eq!(socket.receive().await["closed"], 1012);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watcher_who_stops_reading_holds_up_nobody_and_later_misses_nothing() {
    let site = Site::on_sqlite().await;
    let ann = site.guest().await;
    let ships: Vec<_> = (0..100)
        .map(|n| json!({ "name": "n".repeat(60), "cells": [{ "row": n / 10, "column": n % 10 }] }))
        .collect();
    let game = ann.create(json!({ "rules": { "marking": { "size": 10, "ships": ships } } })).await;
    // About 100 KB an event, which soon fills every buffer on the way.
    let names: String = (0..14).map(|n| format!("n{n}: name ")).collect();
    let mut watcher = site
        .visitor()
        .watch(
            &game,
            1,
            &format!("version board {{ ... on MarkingBoard {{ ships {{ {names} }} }} }}"),
        )
        .await;
    watcher.next().await;

    for _ in 0..200 {
        accepted(ann.play(&game, json!({ "mark": cell("a1") })).await);
    }

    assert_eq!(each(&watcher.take(200).await, "version"), (3..=202).collect::<Vec<_>>());
}
