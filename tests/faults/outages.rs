//! What a client is told while one thing is wrong, and afterwards.

use crate::rig::{Flow, Layout, Node, Rig};
use crate::support::*;

/// A guest at the first node, with a marking board and the input of a mark on it.
async fn sit_down(rig: &Rig) -> (Client, String, Value) {
    let ann = rig.nodes[0].visitor().as_guest().await;
    let rules = json!({ "marking": { "size": 10, "ships": [{ "cells": [cell("j10")] }] } });
    let game = ann.create(json!({ "rules": rules })).await;
    let mark = json!({ "gameId": game, "move": { "mark": cell("a1") }, "idempotencyKey": "k" });
    (ann, game, mark)
}

async fn is_unavailable(node: &Node, ann: &Client, mark: &Value) {
    let (command, query, is_ready) = tokio::join!(
        ann.attempt("makeMove", mark.clone()),
        ann.request("{ games { nodes { id } } }"),
        node.is_ready(),
    );
    assert_eq!((fault(&command), fault(&query), is_ready), ("UNAVAILABLE", "UNAVAILABLE", false));
    assert_eq!(ann.get("/healthz").await.status(), 200);
}

/// The node comes back by itself, and the mark is then stored and delivered once.
async fn recovers(node: &Node, ann: &Client, game: &str, mark: &Value, mut watcher: Socket) {
    eventually("the node is ready", async || node.is_ready().await).await;
    let is_answered = async || fault(&ann.attempt("makeMove", mark.clone()).await) == "none";
    eventually("the mark is made", is_answered).await;
    assert_eq!(watcher.next().await["version"], 3);
    let fields = format!("{{ game(id: {game:?}) {{ moveCount }} }}");
    let is_once = async || ann.request(&fields).await["data"]["game"]["moveCount"] == 1;
    eventually("the game has one mark", is_once).await;
}

async fn watcher_of(ann: &Client, game: &str) -> Socket {
    let mut watcher = ann.watch(game, 1, "version").await;
    watcher.next().await;
    watcher
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_is_unavailable_while_postgres_is_stopped() {
    let mut rig = Rig::start(Layout::Postgres).await;
    let (ann, game, mark) = sit_down(&rig).await;
    let watcher = watcher_of(&ann, &game).await;

    tokio::task::block_in_place(|| rig.postgres.as_mut().unwrap().stop());
    is_unavailable(&rig.nodes[0], &ann, &mark).await;

    rig.postgres.as_mut().unwrap().revive().await;
    recovers(&rig.nodes[0], &ann, &game, &mark, watcher).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_node_is_unavailable_while_postgres_hangs_and_needs_no_old_connection_to_recover() {
    let rig = Rig::start(Layout::Postgres).await;
    let (node, (ann, game, mark)) = (&rig.nodes[0], sit_down(&rig).await);
    let watcher = watcher_of(&ann, &game).await;

    node.back().set(Flow::Stalled);
    is_unavailable(node, &ann, &mark).await;

    node.back().forget();
    recovers(node, &ann, &game, &mark, watcher).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_commit_with_an_unknown_outcome_is_settled_by_the_retry() {
    let rig = Rig::start(Layout::Postgres).await;
    let (node, (ann, game, mark)) = (&rig.nodes[0], sit_down(&rig).await);
    let creation = json!({ "rules": { "preset": "GOMOKU" }, "idempotencyKey": "k" });
    let postgres = rig.postgres.as_ref().unwrap();
    let stored = async || postgres.try_execute("SELECT 1 FROM events").await.unwrap();
    let mut watcher = watcher_of(&ann, &game).await;

    for (name, input, event, events) in
        [("makeMove", mark, &b"CellMarked"[..], 3), ("createGame", creation, b"GameCreated", 5)]
    {
        node.back().lose_commit_of(event);
        assert_eq!(fault(&ann.attempt(name, input.clone()).await), "UNAVAILABLE");
        assert_eq!(stored().await, events);

        accepted(ann.mutate(name, input).await);
        assert_eq!(stored().await, events);
    }
    assert_eq!(watcher.next().await["version"], 3);
    assert_eq!(rig.verify(), None);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn sigterm_lets_a_command_under_way_finish_and_tells_watchers_to_come_back() {
    let mut rig = Rig::start(Layout::TwoNodes).await;
    let (ann, game, mark) = sit_down(&rig).await;
    let mut watcher = watcher_of(&rig.nodes[0].visitor(), &game).await;
    let postgres = rig.postgres.as_ref().unwrap();
    let lock = postgres.hold("LOCK events IN EXCLUSIVE MODE").await;
    let marking = tokio::spawn({
        let ann = ann.clone();
        async move { ann.mutate("makeMove", mark).await }
    });
    let waiting = "SELECT 1 FROM pg_locks WHERE NOT granted";
    eventually("the mark waits", async || postgres.try_execute(waiting).await.unwrap() > 0).await;

    tokio::join!(rig.nodes[0].drain(), async {
        assert_eq!(watcher.receive().await["closed"], 1012);
        drop(lock);
    });

    accepted(marking.await.unwrap());
    let mut resumed = rig.nodes[1].visitor().watch(&game, 2, "version").await;
    assert_eq!(resumed.next().await["version"], 3);
}
