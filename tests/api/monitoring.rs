//! Metrics, the log, the web app's reports, and Sentry.

use axum::http::{HeaderMap, Uri};
use tokio::sync::mpsc;

use crate::support::*;

/// Takes Sentry's place on loopback.
struct Sentry {
    dsn: String,
    events: mpsc::UnboundedReceiver<(Uri, HeaderMap, String)>,
}

impl Sentry {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let dsn = format!("http://the-key@{}/42", listener.local_addr().unwrap());
        let (sender, events) = mpsc::unbounded_channel();
        let take = async move |uri: Uri, headers: HeaderMap, body: String| {
            _ = sender.send((uri, headers, body));
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(take)).into_future());
        Self { dsn, events }
    }

    async fn until(&mut self, check: impl Fn(&Value) -> bool) -> Value {
        loop {
            let received = tokio::time::timeout(PATIENCE, self.events.recv()).await;
            let (uri, headers, envelope) = received.expect("no event came").unwrap();
            assert_eq!(uri, "/api/42/envelope/");
            assert!(headers["x-sentry-auth"].to_str().unwrap().contains("sentry_key=the-key"));
            let event = serde_json::from_str(envelope.lines().nth(2).unwrap()).unwrap();
            if check(&event) {
                return event;
            }
        }
    }
}

async fn report(client: &Client, body: &Value) -> u16 {
    let request = client.http.post(format!("{}/telemetry", client.url)).body(body.to_string());
    request.send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn a_game_shows_in_the_metrics_which_the_public_port_does_not_serve() {
    let site = Monitored::start(&[]);
    let visitor = site.node.visitor();
    let (ann, ben) = (visitor.as_guest().await, visitor.as_guest().await);
    let game = ann.start(crate::outbox::live_game(), &ben).await;
    let mut watcher = visitor.watch(&game, 0, "version").await;
    watcher.take(3).await;

    ann.alternate(&ben, &game, "a1 b1 a2").await;
    ann.play(&game, place("c3")).await;
    visitor.attempt("resign", json!({ "gameId": game })).await;
    watcher.take(3).await;

    let sockets = r#"gridfold_connections{transport="websocket"}"#;
    for (series, expected) in [
        (sockets, 1.0),
        ("gridfold_moves_total", 3.0),
        ("gridfold_commit_seconds_count", 5.0),
        ("gridfold_batch_size_sum", 5.0),
        ("gridfold_delivery_seconds_count", 3.0),
        (r#"gridfold_refusals_total{code="NOT_YOUR_TURN"}"#, 1.0),
        (r#"gridfold_refusals_total{code="UNAUTHENTICATED"}"#, 1.0),
        (r#"gridfold_http_responses_total{status="2xx"}"#, 9.0),
        ("gridfold_database_up", 1.0),
    ] {
        assert_eq!(site.metric(series).await, expected, "{series}");
    }
    drop(watcher);
    eventually("the socket is counted out", async || site.metric(sockets).await == 0.0).await;
    assert_eq!(visitor.get("/metrics").await.status(), 404);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_internal_error_has_one_id_for_the_client_the_log_and_sentry() {
    let mut sentry = Sentry::start().await;
    let site = Monitored::start(&["--sentry-dsn", &sentry.dsn]);
    let (visitor, query) = (site.node.visitor(), r#"{ player(username: "Ann") { id } }"#);
    let mut socket = Socket::open(&visitor).await;
    site.database.execute("ALTER TABLE players RENAME TO mislaid").await.unwrap();

    let reply = visitor.post().json(&json!({ "query": query })).send().await.unwrap();
    socket.start("1", query, json!({})).await;

    let header = reply.headers()["x-request-id"].to_str().unwrap().to_owned();
    let replies = [reply.json().await.unwrap(), socket.receive().await["payload"].take()];
    let ids = replies.each_ref().map(|reply| text(&reply["errors"][0]["extensions"]["requestId"]));
    assert_eq!(ids[0], header);
    assert!(
        replies.iter().all(|it| fault(it) == "UNAVAILABLE" && !it.to_string().contains("table"))
    );
    for id in ids {
        let log = site.log();
        let line = log.iter().find(|line| line["request_id"] == id && line["level"] == "ERROR");
        let cause = &line.unwrap()["message"];
        assert!(text(cause).contains("no such table: players"));
        assert_eq!(
            &sentry.until(|event| event["tags"]["request_id"] == id).await["message"],
            cause
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_token_password_or_hidden_fleet_reaches_the_log_or_an_error() {
    const SHIP: &str = "Nautilus";
    let site = Monitored::start(&[]);
    let visitor = site.node.visitor();
    let (ann, ben) = (visitor.as_member("Ann").await, visitor.as_guest().await);
    let token = ann.token.clone().unwrap();
    let game =
        ann.start(json!({ "rules": { "duel": { "size": 4, "shipLengths": [1] } } }), &ben).await;
    let fleet = json!([{ "name": SHIP, "cells": [cell("c3")] }]);
    accepted(ann.play(&game, json!({ "placeFleet": fleet })).await);

    let sign_in = mutation("signIn");
    let inline =
        format!("mutation {{ signIn(input: {{ username: \"Ann\", password: {PASSWORD:?} }})");
    let credentials = json!({ "username": "Ann", "password": PASSWORD });
    let mistakes = [
        json!({ "query": sign_in, "variables": { "input": { "username": "Ben", "password": PASSWORD } } }),
        json!({ "query": sign_in, "variables": { "input": { "password": PASSWORD } } }),
        json!({ "query": sign_in, "variables": { "input": { "username": "Ann", "password": [PASSWORD] } } }),
        json!({ "query": sign_in, "variables": { "input": [credentials] } }),
        json!({ "query": sign_in, "variables": { "input": credentials.to_string() } }),
        json!({ "query": sign_in, "variables": json!({ "input": credentials }).to_string() }),
        json!({ "query": format!("{inline} {{ token }} ") }),
        json!({ "query": format!("{inline} {{ nothing }} }}") }),
        json!({ "query": mutation("makeMove"), "variables": { "input": { "gameId": game, "move": { "placeFleet": fleet, "drop": 1 } } } }),
    ];
    let mut errors = Vec::new();
    for mistake in mistakes {
        errors.push(ann.post().json(&mistake).send().await.unwrap().text().await.unwrap());
        let mut socket = Socket::open(&ann).await;
        socket.send(json!({ "type": "subscribe", "id": "1", "payload": mistake })).await;
        errors.push(socket.receive().await.to_string());
    }
    let in_url = visitor.get(&format!("/graphql?query={inline}{{token}}}}&token={token}")).await;
    errors.push(in_url.text().await.unwrap());
    let spoiled = Client { token: Some(format!("{token}x")), ..ann.clone() };
    errors.push(spoiled.request("{ viewer { id } }").await.to_string());
    // The fleet's event again, in a shape that cannot be read.
    let damage = "INSERT INTO events SELECT game_id, version + 1, at, NULL, \
                  json_set(data, '$.FleetPlaced.fleet', data || '') FROM events WHERE version = 4";
    site.database.execute(damage).await.unwrap();
    let unreadable = ben.request(&format!("{{ game(id: {game:?}) {{ version }} }}")).await;
    assert_eq!(fault(&unreadable), "UNAVAILABLE");
    errors.push(unreadable.to_string());

    let log = site.log();
    assert!(log.iter().any(|line| line["path"] == "/graphql" && line["status"] == 200));
    let signature = token.rsplit('.').next().unwrap();
    let leaks: Vec<_> = (errors.into_iter().chain(log.iter().map(Value::to_string)))
        .filter(|said| ["horse", signature, SHIP].iter().any(|secret| said.contains(secret)))
        .collect();
    assert_eq!(leaks, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_apps_reports_feed_the_metrics_and_its_panics_go_on_to_sentry() {
    let mut sentry = Sentry::start().await;
    let site = Monitored::start(&["--sentry-dsn", &sentry.dsn]);
    let page = site.node.visitor().sending(&[("origin", &site.node.url)]);
    let good = json!({
        "page": "device",
        "vitals": { "LCP": 1500, "CLS": 0.25 },
        "counts": { "move": 5 },
        "panic": "src/line/table.rs:10:5",
    });
    let private = site.node.visitor().sending(&[("origin", &site.node.url), ("sec-gpc", "1")]);
    let foreign = site.node.visitor().sending(&[("origin", "https://other.example")]);

    assert_eq!(report(&page, &good).await, 204);
    assert_eq!(report(&private, &good).await, 204);
    assert_eq!(report(&foreign, &good).await, 403);
    for (field, value, status) in [
        ("page", json!("/player/Ann"), 400),
        ("player", json!("Ann"), 400),
        ("vitals", json!({ "LCP": -1 }), 400),
        ("vitals", json!({ "Ann": 1 }), 400),
        ("counts", json!({ "move": 1001 }), 400),
        ("panic", json!("Ann typed something"), 400),
        ("panic", json!("a".repeat(1024)), 413),
    ] {
        let mut bad = good.clone();
        bad[field] = value;
        assert_eq!(report(&page, &bad).await, status, "{bad}");
    }

    for (series, expected) in [
        (r#"gridfold_web_vital_seconds_sum{page="device",vital="LCP"}"#, 1.5),
        (r#"gridfold_web_layout_shift_bucket{le="0.15",page="device"}"#, 0.0),
        (r#"gridfold_web_layout_shift_bucket{le="0.25",page="device"}"#, 1.0),
        (r#"gridfold_web_events_total{page="device",event="move"}"#, 5.0),
        (r#"gridfold_web_panics_total{page="device"}"#, 1.0),
    ] {
        assert_eq!(site.metric(series).await, expected, "{series}");
    }
    let event = sentry.until(|event| event["logger"] == "web-app").await;
    assert_eq!(event["message"], "The web app panicked at src/line/table.rs:10:5");
    assert!(event.get("user").is_none() && event.get("request").is_none(), "{event}");
}
