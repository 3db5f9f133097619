//! What players meet behind the shipped proxies.

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::proxy::{Proxy, address_of};
use crate::support::*;

fn node_at(address: &str, database: &Database) -> Process {
    let mut serve = gridfold();
    serve.args(["serve", "--rate-limits", "off", "--listen", address]);
    tokio::task::block_in_place(|| Process::start(serve.args(["--database-url", &database.url])))
}

/// Each at an address of its own, so that no other test takes its port while it restarts.
fn two_nodes(database: &Database) -> [Process; 2] {
    let address = || format!("127.{}.{}.1:0", fastrand::u8(1..), fastrand::u8(..));
    [(); 2].map(|()| node_at(&address(), database))
}

#[tokio::test(flavor = "multi_thread")]
async fn behind_nginx_a_rolling_restart_fails_no_request_of_a_clocked_game() {
    let database = Database::postgres().await;
    let nodes = two_nodes(&database);
    play_through_a_rolling_restart(Proxy::nginx(&nodes).await, nodes, &database).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn behind_caddy_a_rolling_restart_fails_no_request_of_a_clocked_game() {
    let database = Database::postgres().await;
    let nodes = two_nodes(&database);
    play_through_a_rolling_restart(Proxy::caddy(&nodes).await, nodes, &database).await;
}

/// Nothing here is tried twice, and a request that fails panics.
async fn play_through_a_rolling_restart(
    proxy: Proxy,
    mut nodes: [Process; 2],
    database: &Database,
) {
    let site = &proxy.visitor;
    let (ann, ben) = (site.as_guest().await, site.as_guest().await);
    let clock = json!({ "initialSeconds": 180, "incrementSeconds": 0 });
    let game =
        ann.start(json!({ "rules": { "preset": "GOMOKU" }, "timeControl": clock }), &ben).await;
    let is_over = AtomicBool::new(false);
    let crowd = join_all([(); 4].map(|()| async {
        while !is_over.load(Ordering::Relaxed) {
            assert_eq!(site.game(&game, "id").await["id"], game);
        }
    }));

    let upgrade = async {
        for (node, (during, after)) in
            nodes.iter_mut().zip([("a1 a2", "b1 b2"), ("c1 c2", "d1 d2")])
        {
            tokio::join!(node.stop(), ann.alternate(&ben, &game, during));
            ann.alternate(&ben, &game, after).await;
            let address = address_of(node).to_owned();
            *node = node_at(&address, database);
            super::succeeds(gridfold().args(["check-ready", "--listen", &address]));
        }
        is_over.store(true, Ordering::Relaxed);
    };
    tokio::join!(crowd, upgrade);

    let mut watcher = site.watch(&game, 0, "__typename").await;
    let ended = accepted(ann.play(&game, place("e1")).await);
    assert_eq!(ended["game"]["moveCount"], 9);
    assert_eq!(ended["game"]["outcome"]["winner"], "FIRST");
    watcher.until(|event| event["__typename"] == "GameFinished").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stopping_node_answers_the_request_that_a_proxy_has_yet_to_send() {
    let database = Database::sqlite();
    let mut node = Process::serve(&database);
    let mut watcher = Socket::open(&node.visitor()).await;
    let mut proxy = TcpStream::connect(address_of(&node)).await.unwrap();
    let mut ask = async || {
        let request = "GET /healthz HTTP/1.1\r\nhost: games\r\nx-forwarded-for: 192.0.2.1\r\n\r\n";
        proxy.write_all(request.as_bytes()).await.unwrap();
        let mut reply = Vec::new();
        while !reply.ends_with(b"ok\n") {
            reply.push(proxy.read_u8().await.expect("the node hung up"));
        }
        String::from_utf8(reply).unwrap()
    };
    assert!(!ask().await.contains("connection: close"));

    tokio::join!(node.stop(), async {
        assert_eq!(watcher.receive().await["closed"], 1012);
        assert!(ask().await.contains("connection: close"));
    });
}

#[tokio::test(flavor = "multi_thread")]
async fn one_worker_of_nginx_holds_thousands_of_sockets() {
    rlimit::increase_nofile_limit(1 << 16).unwrap();
    let database = Database::postgres().await;
    let nodes = two_nodes(&database);
    let nginx = Proxy::nginx(&nodes).await;

    let opening = stream::iter(0..2_000).map(|_| Socket::open(&nginx.visitor));
    let mut sockets: Vec<_> = opening.buffered(50).collect().await;

    for socket in sockets.iter_mut().step_by(100) {
        socket.send(json!({ "type": "ping" })).await;
        assert_eq!(socket.receive().await["type"], "pong");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nginx_keeps_the_address_that_a_trusted_proxy_gives_and_no_other() {
    let database = Database::sqlite();
    let serve = ["serve", "--trusted-proxies", "127.0.0.1", "--database-url", &database.url];
    let nodes = [Process::start(gridfold().args(serve))];
    let nginx = Proxy::nginx(&nodes).await;
    nginx.visitor.as_member("Ann").await;
    let url = format!("{}/export/players/Ann.jsonl", nginx.visitor.url);
    let is_limited = async |peer: &str, visitor: &str| {
        let http = reqwest::Client::builder().no_proxy().local_address(peer.parse::<IpAddr>().ok());
        let request = http.build().unwrap().get(&url).header("x-forwarded-for", visitor);
        request.send().await.unwrap().status() == 429
    };
    let (further_proxy, stranger) = ("127.0.0.1", "127.0.0.2");

    let asking = async { while !is_limited(further_proxy, "192.0.2.1").await {} };
    tokio::time::timeout(PATIENCE, asking).await.expect("there is no quota");

    assert!(!is_limited(further_proxy, "192.0.2.2").await);
    assert!(!is_limited(stranger, "192.0.2.1").await);
}
