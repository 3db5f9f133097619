//! Downloads of one game, and of all of a player's games.

use domain::{Game, Recorded};

use crate::support::*;

on_both_databases!(
    a_game_is_a_header_and_its_records_or_move_text,
    a_download_shows_no_more_than_its_viewer_may_see,
    all_of_a_players_games_come_newest_first_across_batches,
    a_long_log_comes_whole,
    a_bad_download_says_why,
);

async fn fetch(client: &Client, path: &str) -> reqwest::Response {
    let request = client.http.get(format!("{}/export/{path}", client.url));
    let request = client.token.iter().fold(request, |request, token| request.bearer_auth(token));
    request.send().await.unwrap()
}

async fn download(client: &Client, path: &str) -> String {
    fetch(client, path).await.error_for_status().unwrap().text().await.unwrap()
}

async fn lines(client: &Client, path: &str) -> Vec<Value> {
    download(client, path).await.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

async fn games(client: &Client, path: &str) -> Vec<String> {
    lines(client, path).await.iter().filter_map(|line| line.get("game")).map(text).collect()
}

async fn a_game_is_a_header_and_its_records_or_move_text(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let game = ann.start(preset("TIC_TAC_TOE"), &ben).await;
    ann.alternate(&ben, &game, "a1 b1 a2 b2 a3").await;

    let lines = lines(&site.visitor(), &format!("games/{game}.jsonl")).await;
    let moves = download(&site.visitor(), &format!("games/{game}.txt")).await;

    let players = json!({ &ann.id: "Ann", &ben.id: "Ben" });
    assert_eq!(lines[0], json!({ "format": 1, "game": game, "events": 9, "players": players }));
    let records: Vec<Recorded> = serde_json::from_value(json!(lines[1..])).unwrap();
    assert_eq!(Game::fold(&records).unwrap().outcome().unwrap().winner, Some(domain::Seat::First));
    for part in [&format!("[Game {game:?}]"), "[First \"Ann\"]", "1. a1 b1 2. a2 b2 3. a3 1-0"] {
        assert!(moves.contains(part), "{part} is not in {moves}");
    }
}

async fn a_download_shows_no_more_than_its_viewer_may_see(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let (program, _) = crate::tokens::program(&ann, &[]).await;
    let duel =
        ann.start(json!({ "rules": { "duel": { "size": 3, "shipLengths": [1] } } }), &ben).await;
    let fleet = json!({ "placeFleet": [{ "name": "Nautilus", "cells": [cell("c3")] }] });
    accepted(ann.play(&duel, fleet).await);
    let hidden = async |visibility| {
        site.time.advance(domain::SECOND);
        ann.create(json!({ "rules": { "preset": "GOMOKU" }, "visibility": visibility })).await
    };
    let (unlisted, private) = (hidden("UNLISTED").await, hidden("PRIVATE").await);

    for other in [&ben, &site.visitor()] {
        for path in [&format!("games/{duel}"), "players/Ann"] {
            for extension in ["jsonl", "txt"] {
                let file = download(other, &format!("{path}.{extension}")).await;
                assert!(file.contains(&duel) && !file.contains("Nautilus"), "{file}");
            }
        }
        assert_eq!(games(other, "players/Ann.jsonl").await, [&*duel]);
        assert_eq!(fetch(other, &format!("games/{unlisted}.txt")).await.status(), 200);
        assert_eq!(fetch(other, &format!("games/{private}.txt")).await.status(), 404);
    }
    assert_eq!(games(&program, "players/Ann.jsonl").await, [private, unlisted, duel]);
    assert!(download(&program, "players/Ann.jsonl").await.contains("Nautilus"));
}

async fn all_of_a_players_games_come_newest_first_across_batches(site: Site) {
    let ann = site.member("Ann J./é").await;
    let mut created = Vec::new();
    for name in ["GOMOKU", "TIC_TAC_TOE"].into_iter().cycle().take(30) {
        site.time.advance(domain::SECOND);
        created.insert(0, ann.create(preset(name)).await);
    }
    let path = |query: &str| format!("players/ann%20j.%2F%C3%A9.jsonl{query}");

    assert_eq!(games(&ann, &path("")).await, created);
    assert_eq!(games(&ann, &path("?max=27")).await, created[..27]);
    assert_eq!(games(&ann, &path("?preset=gomoku&max=2")).await, [&*created[1], &created[3]]);
    let since = &lines(&ann, &format!("games/{}.jsonl", created[25])).await[1]["at"];
    assert_eq!(games(&ann, &path(&format!("?since={since}"))).await, created[..26]);
    let moves = download(&ann, &path("").replace(".jsonl", ".txt")).await;
    assert_eq!(moves.matches("[Game ").count(), 30);
}

async fn a_long_log_comes_whole(site: Site) {
    let ann = site.guest().await;
    let ships = [json!({ "cells": [cell("a1")] })];
    let game = ann.create(json!({ "rules": { "marking": { "size": 2, "ships": ships } } })).await;
    let id = game.parse::<domain::GameId>().unwrap().bits();
    let resets: Vec<_> = (3..=2_100)
        .map(|version| format!(r#"({id}, {version}, 0, '{{"BoardReset":{{}}}}')"#))
        .collect();
    let insert =
        format!("INSERT INTO events (game_id, version, at, data) VALUES {}", resets.join(","));
    site.database.execute(&insert).await.unwrap();

    let lines = lines(&ann, &format!("games/{game}.jsonl")).await;

    assert_eq!(lines[0]["events"], 2_100);
    assert_eq!(
        each(&json!(lines[1..]), "version"),
        (1..=2_100).map(Value::from).collect::<Vec<_>>()
    );
}

async fn a_bad_download_says_why(mut site: Site) {
    site.config.rate_limits = true;
    let visitor = site.add_node().await;
    let impostor = Client { token: Some("gridfold_nothing".into()), ..visitor.clone() };
    let cases = [
        (&visitor, "games/000000000000.txt", 404, "There is no such game."),
        (&visitor, "games/nonsense.jsonl", 404, "There is no such game."),
        (&visitor, "games/000000000000.pgn", 400, "End the path in .jsonl"),
        (&visitor, "players/Nobody.txt", 404, "There is no such player."),
        (&visitor, "players/Nobody.txt?preset=chess", 400, "The presets are tic-tac-toe,"),
        (&visitor, "players/Nobody.txt?limit=1", 400, "unknown field `limit`"),
        (&impostor, "players/Nobody.txt", 401, "The token is not valid"),
    ];
    for (client, path, status, words) in cases {
        let reply = fetch(client, path).await;
        assert_eq!(reply.status(), status, "{path}");
        let body = reply.text().await.unwrap();
        assert!(body.contains(words), "{path}: {body}");
    }

    eventually("the quota runs out", async || {
        let reply = fetch(&visitor, "players/Nobody.txt").await;
        reply.status() == 429 && reply.headers().contains_key("retry-after")
    })
    .await;
}
