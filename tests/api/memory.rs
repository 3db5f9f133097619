//! The memory that large requests and unread replies may take.

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::raw::{announce, begin, read_until};
use crate::support::*;

const MIB: usize = 1 << 20;

#[tokio::test(flavor = "multi_thread")]
async fn replies_that_nobody_reads_are_bounded_until_their_connections_end() {
    let site = Site::limited().await;
    for _ in 0..20 {
        let talker = site.guest().await;
        for _ in 0..5 {
            accepted(talker.say(&json!({}), &"🂡".repeat(400)).await);
        }
    }
    // 100 messages of 1,600 bytes, 40 times over, are more than the kernel takes off the server.
    let texts = (0..40).map(|number| format!("t{number}: text ")).collect::<String>();
    let query = format!("{{ chat(room: {{}}, first: 100) {{ nodes {{ {texts} }} }} }}");
    let body = json!({ "query": query }).to_string();
    let ask = async |address: &str| {
        let mut stream = announce(&site, address, body.len()).await;
        read_until(&mut stream, "\r\n\r\n").await;
        stream.write_all(body.as_bytes()).await.unwrap();
        (read_until(&mut stream, "\r\n").await, stream)
    };

    let mut unread = Vec::new();
    let mut refused = loop {
        match ask("192.0.2.1").await {
            (status, stream) if status.contains("429") => break stream,
            (_, stream) => unread.push(stream),
        }
        assert!(unread.len() < 20, "nothing was refused");
    };

    read_until(&mut refused, "large replies unread: the limit is 16 MiB for one address").await;
    assert!(ask("192.0.2.2").await.0.contains("200"));
    let mut socket =
        Socket::connect(&site.visitor().url, &[("x-forwarded-for", "192.0.2.1")]).await;
    socket.greet(None).await;
    socket.start("1", &query, json!({})).await;
    assert_eq!(socket.receive().await["payload"][0]["extensions"]["code"], "RATE_LIMITED");
    unread.clear();
    eventually("there is room again", async || ask("192.0.2.1").await.0.contains("200")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn events_that_nobody_reads_are_bounded_on_event_streams_too() {
    let site = Site::limited().await;
    let name = "🚢".repeat(60);
    let ship = |n: i32| json!({ "name": name, "cells": [{ "row": n / 100, "column": n % 100 }] });
    let rules = json!({ "marking": { "size": 100, "ships": Vec::from_iter((0..500).map(ship)) } });
    let game = site.guest().await.create(json!({ "rules": rules })).await;
    let names = (0..45).map(|number| format!("n{number}: name ")).collect::<String>();
    let board = format!("board {{ ... on MarkingBoard {{ ships {{ {names} }} }} }}");
    let query = format!("subscription {{ gameEvents(gameId: {game:?}) {{ {board} }} }}");
    let body = json!({ "query": query }).to_string();
    let head = format!(
        "POST /graphql HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\
         Accept: text/event-stream",
        body.len()
    );

    let mut unread = Vec::new();
    let mut refused = loop {
        let mut stream = begin(&site, &head).await;
        stream.write_all(body.as_bytes()).await.unwrap();
        read_until(&mut stream, "data: ").await;
        let mut start = [0; 40];
        stream.read_exact(&mut start).await.unwrap();
        if !String::from_utf8_lossy(&start).contains("gameEvents") {
            break (start, stream);
        }
        unread.push(stream);
        assert!(unread.len() < 20, "nothing was refused");
    };

    let rest = read_until(&mut refused.1, "event: complete").await;
    let refusal = format!("{}{rest}", refused.0.escape_ascii());
    assert!(refusal.contains("large replies unread: the limit is 16 MiB"), "{refusal}");
}

#[tokio::test]
async fn large_bodies_at_once_are_bounded_for_an_address_and_for_the_node_while_games_go_on() {
    let site = Site::limited().await;
    let mut arriving = Vec::new();
    for address in ["192.0.2.1", "192.0.2.2", "192.0.2.3"] {
        for _ in 0..4 {
            arriving.push(announce(&site, address, 4 * MIB).await);
            read_until(arriving.last_mut().unwrap(), "100 Continue").await;
        }
        read_until(&mut announce(&site, address, MIB).await, "16 MiB for one address").await;
    }

    read_until(&mut announce(&site, "192.0.2.4", MIB).await, "48 MiB for one node").await;
    let (ann, ben, game) = site.tic_tac_toe().await;
    ann.alternate(&ben, &game, "a1 b1").await;

    arriving.pop();
    eventually("there is room again", async || {
        read_until(&mut announce(&site, "192.0.2.4", MIB).await, "\r\n").await.contains("100")
    })
    .await;
}

#[tokio::test]
async fn json_of_too_many_parts_is_refused_before_it_is_parsed() {
    let site = Site::on_sqlite().await;
    let send = async |unused: Value| {
        site.visitor().try_request("{ onlineCount }", json!({ "unused": unused })).await.unwrap()
    };

    assert!(fault_message(&send(json!(vec![0; 400_000])).await).contains("400000 values"));
    assert!(fault_message(&send(json!(vec![json!([]); 130_000])).await).contains("130000 objects"));
    assert_eq!(fault(&send(json!("\\\",[".repeat(400_000))).await), "none");
}

#[tokio::test]
async fn large_messages_on_sockets_share_the_limit_on_large_bodies() {
    let site = Site::limited().await;
    let ping = async |socket: &mut Socket, padding: Value| {
        socket.send(json!({ "type": "ping", "payload": { "padding": padding } })).await;
        socket.receive().await
    };
    let mut arriving = Vec::new();
    for _ in 0..4 {
        arriving.push(announce(&site, "127.0.0.1", 4 * MIB - 10_000).await);
        read_until(arriving.last_mut().unwrap(), "100 Continue").await;
    }
    let (mut first, mut second) =
        (Socket::open(&site.visitor()).await, Socket::open(&site.visitor()).await);

    assert_eq!(ping(&mut first, json!("a".repeat(30_000))).await["type"], "pong");
    assert_eq!(ping(&mut second, json!("a".repeat(10_000))).await["type"], "pong");
    let refusal = ping(&mut second, json!("a".repeat(30_000))).await;

    assert_eq!(refusal["closed"], 1013);
    assert!(
        second.reason.ends_with("16 MiB for one address. Try again in 1 s."),
        "{}",
        second.reason
    );
    let mut elsewhere =
        Socket::connect(&site.visitor().url, &[("x-forwarded-for", "192.0.2.1")]).await;
    assert_eq!(ping(&mut elsewhere, json!(vec![0; 400_000])).await["closed"], 1009);
    assert_eq!(elsewhere.reason, "TOO_COMPLEX: The JSON has more than 400000 values.");
}

#[tokio::test]
async fn a_reply_of_many_fragments_arrives_whole() {
    let site = Site::on_sqlite().await;
    let query = "{ __schema { types { description fields { name description } } } }";
    let mut socket = Socket::open(&site.visitor()).await;

    socket.start("1", query, json!({})).await;

    let schema = socket.next().await;
    assert!(schema.to_string().len() > 20_000);
    assert_eq!(schema, site.visitor().query(query).await["__schema"]);
}
