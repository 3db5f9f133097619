//! How much one address or one player may have at once, and what they are told past that.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::header::{ACCEPT, RETRY_AFTER};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::support::*;

const MIB: usize = 1 << 20;

async fn limited() -> Site {
    Site::with(|config| {
        config.rate_limits = true;
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
    })
    .await
}

fn message(reply: &Value) -> String {
    text(&reply["errors"][0]["message"])
}

/// With a small window, so that what it does not read stays with the server.
async fn connect(site: &Site) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4_096).unwrap();
    socket.connect(site.visitor().url["http://".len()..].parse().unwrap()).await.unwrap()
}

/// A connection that has sent a request's headers, and no body.
async fn begin(site: &Site, head: &str) -> TcpStream {
    let mut stream = connect(site).await;
    stream.write_all(format!("{head}\r\nHost: test\r\n\r\n").as_bytes()).await.unwrap();
    stream
}

/// With `Expect`, the server says when it has made room for the body.
async fn announce(site: &Site, address: &str, bytes: usize) -> TcpStream {
    let head = format!(
        "POST /graphql HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: {bytes}\r\n\
         Expect: 100-continue\r\nX-Forwarded-For: {address}"
    );
    begin(site, &head).await
}

/// What the server sends, up to and including `end`.
async fn read_until(stream: &mut TcpStream, end: &str) -> String {
    let mut heard = Vec::new();
    while !heard.ends_with(end.as_bytes()) {
        let byte = tokio::time::timeout(PATIENCE, stream.read_u8()).await.ok().and_then(Result::ok);
        heard.push(byte.unwrap_or_else(|| panic!("no {end} in {}", heard.escape_ascii())));
    }
    String::from_utf8_lossy(&heard).into()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_classroom_of_forty_behind_one_address_can_all_sign_up_and_play() {
    let site = limited().await;
    let pupil =
        async |number: usize| site.guest().await.as_member(&format!("Pupil {number}")).await;
    let table = async |(ann, ben): (&Client, &Client)| {
        let game = ann.start(preset("TIC_TAC_TOE"), ben).await;
        let mut tabs =
            join_all([ann, ben].repeat(3).iter().map(|it| it.watch(&game, 0, "version"))).await;
        ann.alternate(ben, &game, "a1 b1 a2 b2 a3").await;
        for tab in &mut tabs {
            tab.until(|event| event["version"] == 9).await;
        }
        tabs
    };

    let class = join_all((0..40).map(pupil)).await;
    let tabs = join_all(class[..20].iter().zip(&class[20..]).map(table)).await;

    assert_eq!(tabs.iter().flatten().count(), 120);
}

#[tokio::test]
async fn a_flood_is_told_its_limit_and_when_to_retry_and_then_it_may() {
    let site = limited().await;
    let (loud, quiet) = (site.guest().await, site.guest().await);
    let say = async || loud.attempt("sendMessage", json!({ "room": {}, "text": "hi" })).await;

    let replies = join_all((0..40).map(|_| say())).await;

    let refusal = replies.iter().find(|reply| fault(reply) == "RATE_LIMITED").unwrap();
    assert!(message(refusal).contains("messages: the limit is 6 at once, then one every 2s"));
    accepted(quiet.say(&json!({}), "hello").await);
    let waits = replies.iter().map(|it| &it["errors"][0]["extensions"]["retryAfterSeconds"]);
    tokio::time::sleep(Duration::from_secs(waits.filter_map(Value::as_u64).max().unwrap())).await;
    assert_eq!(fault(&say().await), "none");
}

#[tokio::test]
async fn sockets_and_event_streams_share_one_limit_for_each_address() {
    let site = limited().await;
    let follow = async |client: Client| {
        let request = json!({ "query": "subscription { lobby { __typename } }" });
        client.post().header(ACCEPT, "text/event-stream").json(&request).send().await.unwrap()
    };
    let url = site.visitor().url;
    let mut sockets = Vec::new();
    for _ in 0..255 {
        sockets.push(Socket::connect(&url, &[]).await);
        sockets.last_mut().unwrap().greet(None).await;
    }
    let last = follow(site.visitor()).await;
    assert_eq!(last.status(), 200);

    let refused = follow(site.visitor()).await;
    let upgrade = "GET /graphql HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                   Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let socket =
        read_until(&mut begin(&site, upgrade).await, "the limit is 256 for one address").await;

    assert!(socket.starts_with("HTTP/1.1 429"), "{socket}");
    assert_eq!(refused.status(), 429);
    assert_eq!(refused.headers()[RETRY_AFTER], "1");
    let elsewhere = site.visitor().sending(&[("x-forwarded-for", "192.0.2.1")]);
    assert_eq!(follow(elsewhere).await.status(), 200);
    sockets.pop();
    eventually("a place is free", async || follow(site.visitor()).await.status() == 200).await;
}

#[tokio::test]
async fn a_player_has_at_most_a_hundred_open_games() {
    let mut site = Site::on_sqlite().await;
    let (ann, ben) = (site.guest().await, site.guest().await);
    let keyed = json!({ "rules": { "preset": "GOMOKU" }, "idempotencyKey": "the last" });
    let (bens, last) = (ben.create(preset("GOMOKU")).await, ann.create(keyed.clone()).await);
    join_all((0..99).map(|_| ann.create(preset("GOMOKU")))).await;
    let beyond = ann.create(preset("GOMOKU")).await;
    accepted(ann.command("leaveGame", &beyond).await);
    site.config.rate_limits = true;
    let ann = ann.beside(&site.restart().await);

    for refusal in [
        ann.mutate("createGame", preset("GOMOKU")).await,
        ann.command("joinGame", &bens).await,
        ann.mutate("seekGame", json!({ "preset": "GOMOKU" })).await,
    ] {
        assert_eq!(reason(&refusal), "too-many-games");
        assert!(text(&refusal["userErrors"][0]["message"]).contains("at most 100 open games"));
    }
    assert_eq!(ann.create(keyed).await, last);
    accepted(ann.command("leaveGame", &last).await);
    accepted(ann.command("joinGame", &bens).await);
}

#[tokio::test]
async fn a_body_that_does_not_come_is_given_up() {
    let site = Site::with(|config| config.body_time = Duration::from_millis(50)).await;

    let heard = read_until(&mut announce(&site, "192.0.2.1", 100).await, "more than 50ms").await;

    assert!(heard.contains("HTTP/1.1 408"), "{heard}");
}

#[tokio::test]
async fn headers_that_do_not_end_are_told_so_and_an_idle_connection_is_just_closed() {
    let site = Site::with(|config| config.header_time = Duration::from_secs(1)).await;
    let (mut slow, mut idle) = (connect(&site).await, connect(&site).await);

    slow.write_all(b"GET /healthz HTTP/1.1\r\nHost: te").await.unwrap();

    let heard = read_until(&mut slow, "The headers took more than 1s").await;
    assert!(heard.starts_with("HTTP/1.1 408"), "{heard}");
    assert_eq!(idle.read(&mut [0]).await.unwrap(), 0);
}

#[tokio::test]
async fn headers_may_have_64_kib_and_no_more() {
    let site = Site::on_sqlite().await;
    let padded = async |bytes: usize| {
        let padding = "a".repeat(bytes - "/healthz".len() - "hosttest".len() - "padding".len());
        begin(&site, &format!("GET /healthz HTTP/1.1\r\nPadding: {padding}")).await
    };

    read_until(&mut padded(65_536).await, "200 OK").await;
    let heard = read_until(&mut padded(65_537).await, "more than 65536 bytes").await;

    assert!(heard.starts_with("HTTP/1.1 431"), "{heard}");
}

#[tokio::test]
async fn an_address_has_at_most_512_http_connections_unless_it_is_a_proxy() {
    let health = async |site: &Site| {
        let mut stream = begin(site, "GET /healthz HTTP/1.1").await;
        (read_until(&mut stream, "\r\n\r\n").await, stream)
    };
    let direct = Site::with(|config| {
        config.rate_limits = true;
        config.header_time = PATIENCE;
    });
    let (direct, proxied) = (direct.await, limited().await);
    let mut open = Vec::new();
    for site in [&proxied, &direct] {
        for _ in 0..512 {
            let (head, stream) = health(site).await;
            assert!(head.starts_with("HTTP/1.1 200"), "{head}");
            open.push(stream);
        }
    }

    let (head, mut refused) = health(&direct).await;

    assert!(head.starts_with("HTTP/1.1 429") && head.contains("retry-after: 1"), "{head}");
    read_until(&mut refused, "HTTP connections: the limit is 512 for one address").await;
    assert!(health(&proxied).await.0.starts_with("HTTP/1.1 200"));
    open.pop();
    eventually("a place is free", async || health(&direct).await.0.contains("200 OK")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn replies_that_nobody_reads_are_bounded_until_their_connections_end() {
    let site = limited().await;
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
    let site = limited().await;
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
    let site = limited().await;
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

    assert!(message(&send(json!(vec![0; 400_000])).await).contains("400000 values"));
    assert!(message(&send(json!(vec![json!([]); 130_000])).await).contains("130000 objects"));
    assert_eq!(fault(&send(json!("\\\",[".repeat(400_000))).await), "none");
}

#[tokio::test]
async fn large_messages_on_sockets_share_the_limit_on_large_bodies() {
    let site = limited().await;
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
async fn an_operation_id_has_at_most_256_bytes() {
    let site = Site::on_sqlite().await;
    let mut socket = Socket::open(&site.visitor()).await;

    socket.start(&"a".repeat(257), "{ onlineCount }", json!({})).await;

    assert_eq!(socket.receive().await["closed"], 4400);
    assert_eq!(socket.reason, "TOO_COMPLEX: An id has at most 256 bytes");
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

#[tokio::test(flavor = "multi_thread")]
async fn large_replies_share_a_quota_that_leaves_small_ones_alone() {
    let site = limited().await;
    let visitor = site.visitor();
    let explorer = |number| format!("e{number}: explorer(preset: GOMOKU, moves: []) {{ depth }}");
    let large = format!("{{ {} }}", (0..45).map(explorer).collect::<String>());
    assert_eq!(visitor.query(&large).await["e44"]["depth"], 8);

    let mut refusal = None;
    eventually("a large reply is refused", async || {
        let replies = join_all([(); 4].map(|()| visitor.request(&large))).await;
        refusal = replies.into_iter().find(|reply| reply.get("errors").is_some());
        refusal.is_some()
    })
    .await;

    let refusal = refusal.unwrap();
    assert_eq!(fault(&refusal), "RATE_LIMITED");
    assert!(message(&refusal).contains("items in large replies"), "{refusal}");
    assert_eq!(visitor.query(&format!("{{ {} }}", explorer(0))).await["e0"]["depth"], 8);
}
