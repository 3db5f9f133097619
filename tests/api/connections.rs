//! How many connections an address may hold, and how long or slow the framing of a request may be.

use std::time::Duration;

use reqwest::header::{ACCEPT, RETRY_AFTER};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::raw::{announce, begin, connect, read_until};
use crate::support::*;

#[tokio::test]
async fn sockets_and_event_streams_share_one_limit_for_each_address() {
    let site =
        Site::with(|config| (config.rate_limits, config.people_per_address) = (true, 64)).await;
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
async fn an_address_has_six_http_connections_for_each_person_unless_it_is_a_proxy() {
    let health = async |site: &Site| {
        let mut stream = begin(site, "GET /healthz HTTP/1.1").await;
        (read_until(&mut stream, "\r\n\r\n").await, stream)
    };
    let site = |is_proxy: bool| {
        Site::with(move |config| {
            (config.rate_limits, config.people_per_address) = (true, 85);
            config.header_time = PATIENCE;
            config.trusted_proxies.retain(|_| is_proxy);
        })
    };
    let (direct, proxied) = (site(false).await, site(true).await);
    let mut open = Vec::new();
    for site in [&proxied, &direct] {
        for _ in 0..510 {
            let (head, stream) = health(site).await;
            assert!(head.starts_with("HTTP/1.1 200"), "{head}");
            open.push(stream);
        }
    }

    let (head, mut refused) = health(&direct).await;

    assert!(head.starts_with("HTTP/1.1 429") && head.contains("retry-after: 1"), "{head}");
    read_until(&mut refused, "HTTP connections: the limit is 510 for one address").await;
    assert!(health(&proxied).await.0.starts_with("HTTP/1.1 200"));
    open.pop();
    eventually("a place is free", async || health(&direct).await.0.contains("200 OK")).await;
}

#[tokio::test]
async fn an_operation_id_has_at_most_256_bytes() {
    let site = Site::on_sqlite().await;
    let mut socket = Socket::open(&site.visitor()).await;

    socket.start(&"a".repeat(257), "{ onlineCount }", json!({})).await;

    assert_eq!(socket.receive().await["closed"], 4400);
    assert_eq!(socket.reason, "TOO_COMPLEX: An id has at most 256 bytes");
}
