//! The files in `docker/` and `deploy/`, with the real nginx, Caddy and promtool. No container is
//! run.

// Only Linux has a whole network of loopback addresses.
#[cfg(target_os = "linux")]
mod proxied;
mod proxy;
mod recipes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proxy::Proxy;
use reqwest::header::{ACCEPT, SET_COOKIE};

use crate::support::*;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn tool(name: &str) -> Command {
    let program = path("target/tools").join(name);
    assert!(program.exists(), "{name} is missing. Run scripts/setup operations.");
    Command::new(program)
}

#[track_caller]
fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// The words of the last instruction of this kind in the Dockerfile, which ends in a JSON list.
fn instruction(name: &str) -> Vec<String> {
    let dockerfile = read("docker/Dockerfile");
    let line = dockerfile.lines().rfind(|line| line.starts_with(name)).unwrap();
    serde_json::from_str(&line[line.find('[').unwrap()..]).unwrap()
}

/// A command in a node's container, with loopback in place of the containers' network.
fn in_container(words: &[String], database: &Database) -> Command {
    assert_eq!(words[0], "gridfold");
    let mut command = gridfold();
    let files = ["docker/Dockerfile", "docker/services.yaml", "docker/compose.cluster.yaml"];
    for line in files.map(read).iter().flat_map(|file| file.lines()) {
        let setting = line.trim().trim_start_matches("ENV ").split_once(['=', ':']);
        let Some((name, value)) = setting.filter(|(name, _)| name.starts_with("GRIDFOLD_")) else {
            continue;
        };
        match name {
            _ if value.is_empty() => continue,
            "GRIDFOLD_DATABASE_URL" => command.env(name, &database.url),
            "GRIDFOLD_LISTEN" | "GRIDFOLD_METRICS_LISTEN" => command.env(name, "127.0.0.1:0"),
            "GRIDFOLD_TRUSTED_PROXIES" => command.env(name, "127.0.0.1"),
            _ => command.env(name, value.trim()),
        };
    }
    command.args(&words[1..]);
    command
}

#[tokio::test(flavor = "multi_thread")]
async fn behind_the_proxy_a_game_goes_on_when_one_of_two_nodes_is_killed() {
    let database = Database::postgres().await;
    let serve = [instruction("ENTRYPOINT"), instruction("CMD")].concat();
    let mut nodes = [(); 2].map(|()| Process::start(&mut in_container(&serve, &database)));
    let is_healthy = |node: &Process| {
        let mut check = in_container(&instruction("HEALTHCHECK"), &database);
        check
            .env("GRIDFOLD_LISTEN", &node.url["http://".len()..])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(nodes.iter().all(is_healthy));
    let nginx = Proxy::nginx(&nodes).await;
    let site = &nginx.visitor;

    // A browser's cookie counts, and what it says of its own connection does not.
    let claims = [("origin", site.url.as_str()), ("x-forwarded-proto", "https")];
    let guest = json!({ "query": "mutation { signInAsGuest { token } }" });
    let reply = site.sending(&claims).post().json(&guest).send().await.unwrap();
    let cookie = reply.headers()[SET_COOKIE].to_str().unwrap();
    assert!(!cookie.contains("Secure"), "{cookie}");
    assert_eq!(reply.headers()["x-request-id"].len(), 32, "the id is nginx's");
    let ann = site.sending(&[claims[0], ("cookie", cookie.split(';').next().unwrap())]);
    let ben = site.as_guest().await;
    let game = ann.start(preset("TIC_TAC_TOE"), &ben).await;

    let mut socket = site.watch(&game, 3, "version").await;
    let events =
        format!("subscription {{ gameEvents(gameId: {game:?}, afterVersion: 3) {{ version }} }}");
    let stream = site.post().header(ACCEPT, "text/event-stream").json(&json!({ "query": events }));
    let mut stream = stream.send().await.unwrap();
    ann.alternate(&ben, &game, "a1 b1").await;
    assert_eq!(each(&socket.take(2).await, "version"), [4, 5]);
    let mut heard = Vec::new();
    while !String::from_utf8_lossy(&heard).contains(r#""version":5"#) {
        heard.extend(stream.chunk().await.unwrap().expect("the stream ended"));
    }

    nodes[0].child.kill().unwrap();
    nodes[0].child.wait().unwrap();

    assert!(!is_healthy(&nodes[0]));
    let mut socket = site.watch(&game, 5, "version").await;
    ann.alternate(&ben, &game, "a2 b2 a3").await;
    assert_eq!(each(&socket.take(4).await, "version"), [6, 7, 8, 9]);
}

#[test]
fn each_alert_fires_when_it_should() {
    succeeds(tool("promtool").args(["check", "rules"]).arg(path("deploy/alerts.yml")));
    succeeds(tool("promtool").args(["test", "rules"]).arg(path("deploy/alerts.test.yml")));

    let tests = read("deploy/alerts.test.yml");
    for name in read("deploy/alerts.yml").lines().filter_map(|line| line.split("- alert: ").nth(1))
    {
        assert!(tests.contains(&format!("- alertname: {name}\n")), "{name} has no test");
    }
}

fn dashboard_queries() -> Vec<String> {
    let dashboard: Value = serde_json::from_str(&read("deploy/dashboard.json")).unwrap();
    let targets = each(&dashboard["panels"], "targets").into_iter().filter(Value::is_array);
    targets.flat_map(|targets| each(&targets, "expr")).map(|query| text(&query)).collect()
}

#[test]
fn every_query_of_the_dashboard_parses() {
    let rule = |query: &String| json!({ "record": "panel", "expr": query.replace("$__rate_interval", "1m") });
    let rules: Vec<_> = dashboard_queries().iter().map(rule).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, json!({ "groups": [{ "name": "dashboard", "rules": rules }] }).to_string())
        .unwrap();

    assert!(!rules.is_empty());
    succeeds(tool("promtool").args(["check", "rules", "--lint=none"]).arg(file.path()));
}

#[tokio::test]
async fn every_metric_that_the_alerts_and_the_dashboard_name_is_served_from_the_start() {
    let served = Monitored::start(&[]).exposition().await;
    let series: Vec<_> = served.lines().filter_map(|line| line.split(['{', ' ']).next()).collect();

    for file in ["deploy/alerts.yml", "deploy/dashboard.json"] {
        let content = read(file);
        let words = content.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let named: Vec<_> =
            words.filter(|it| it.starts_with("gridfold_") || it.starts_with("process_")).collect();

        assert!(named.len() >= 10, "{file}");
        for name in named {
            assert!(series.contains(&name), "{file} names {name}");
        }
    }
}
