//! What a deleted player wrote leaves the log and the disk, and what others need stays.

use crate::support::*;

on_both_databases!(
    the_names_given_to_games_and_ships_go_with_the_account_on_every_node,
    an_erasure_that_was_cut_short_is_taken_up_again,
    an_open_report_outlasts_its_reporter_until_it_is_closed,
);

async fn delete(player: &Client) {
    accepted(player.mutate("deleteAccount", json!({ "password": PASSWORD })).await);
}

fn named(name: &str) -> Value {
    json!({ "rules": { "preset": "TIC_TAC_TOE" }, "name": name })
}

fn ship(name: &str, label: &str) -> Value {
    json!([{ "name": name, "cells": [cell(label)] }])
}

async fn rematch(game: &str, one: &Client, other: &Client) -> String {
    accepted(one.command("resign", game).await);
    accepted(one.offer(game, "REMATCH").await);
    text(&accepted(other.offer(game, "REMATCH").await)["game"]["rematch"]["id"])
}

async fn the_names_given_to_games_and_ships_go_with_the_account_on_every_node(mut site: Site) {
    let (ann, ben, there) =
        (site.member("Ann").await, site.member("Ben").await, site.add_node().await);
    let duel = json!({ "rules": { "duel": { "size": 2, "shipLengths": [1] } } });
    let hers = ann.start(named("Marmalade game"), &ben).await;
    let her_rematch = rematch(&hers, &ann, &ben).await;
    let his_rematch = rematch(&ben.start(named("Porridge game"), &ann).await, &ann, &ben).await;
    let left = ann.start(named("Marmalade left"), &ben).await;
    accepted(ann.command("leaveGame", &left).await);
    let board = ann.create(json!({ "rules": { "marking": { "size": 2, "ships": ship("Marmalade board", "a1") } } })).await;
    let (sunk, abandoned) = (ann.start(duel.clone(), &ben).await, ben.start(duel, &ann).await);
    for (player, game, name) in [
        (&ann, &sunk, "Marmalade ship"),
        (&ben, &sunk, "Porridge ship"),
        (&ann, &abandoned, "Marmalade wreck"),
    ] {
        accepted(player.play(game, json!({ "placeFleet": ship(name, "a1") })).await);
    }
    accepted(ann.play(&sunk, json!({ "fire": cell("b2") })).await);
    accepted(ben.play(&sunk, json!({ "fire": cell("a1") })).await);
    accepted(ann.command("leaveGame", &abandoned).await);
    let shown = async |node: &Client| {
        let mut text = String::new();
        for game in [&hers, &her_rematch, &his_rematch, &left, &board, &sunk] {
            text += &node
                .game(
                    game,
                    "name events { record } board { ... on MarkingBoard { ships { name } } }",
                )
                .await
                .to_string();
        }
        text
    };
    assert!(shown(&there).await.contains("Marmalade"));

    delete(&ann).await;

    for text in [shown(&ben).await, shown(&there).await, site.database.dump().await] {
        assert!(!text.contains("Marmalade"), "{text}");
        assert!(text.contains("Porridge ship"));
    }
    assert_eq!(there.game(&his_rematch, "name").await["name"], "Porridge game");
    accepted(site.guest().await.command("joinGame", &left).await);
    site.verify();
}

async fn an_erasure_that_was_cut_short_is_taken_up_again(site: Site) {
    let ann = site.member("Ann").await;
    let game = ann.create(named("Marmalade")).await;

    site.database
        .execute("INSERT INTO outbox SELECT id, 'erase-names', CAST(id AS TEXT), 0, 0 FROM players WHERE name = 'Ann'")
        .await
        .unwrap();

    eventually("the name goes", async || ann.game(&game, "name").await["name"] != "Marmalade")
        .await;
}

#[tokio::test]
async fn erased_text_leaves_sqlites_files() {
    let site = Site::on_sqlite().await;
    let (moderator, ann) =
        (crate::moderation::moderator(&site).await, site.member("Quillfeather").await);
    let is_on_disk = |word: &str| {
        let file = site.database.url.trim_start_matches("sqlite://");
        // Another process reads them, as closing a file here would drop this one's locks on it.
        let grep = std::process::Command::new("grep")
            .args(["-qi", word, file, &format!("{file}-wal")])
            .status();
        grep.unwrap().success()
    };
    let rude = ann.say(&json!({}), "turnip").await["message"]["id"].take();
    ann.say(&json!({}), "marmalade").await;
    ann.create(named("Porridge")).await;
    assert!(["turnip", "marmalade", "porridge", "quillfeather"].into_iter().all(is_on_disk));

    accepted(moderator.mutate("deleteMessage", json!({ "messageId": rude })).await);
    eventually("the message goes", async || !is_on_disk("turnip")).await;

    delete(&ann).await;
    let is_any_left = || ["marmalade", "porridge", "quillfeather"].into_iter().any(is_on_disk);
    eventually("the account goes", async || !is_any_left()).await;
}

async fn an_open_report_outlasts_its_reporter_until_it_is_closed(site: Site) {
    let moderator = crate::moderation::moderator(&site).await;
    let (ann, ben) = (site.member("Ann").await, site.guest().await);
    accepted(ann.mutate("reportPlayer", json!({ "playerId": ben.id, "note": "Marmalade" })).await);

    delete(&ann).await;

    let report = moderator.query("{ reports { nodes { id note reporter { isDeleted } } } }").await
        ["reports"]["nodes"][0]
        .take();
    assert_eq!(
        (&report["note"], &report["reporter"]["isDeleted"]),
        (&json!("Marmalade"), &json!(true))
    );
    accepted(moderator.mutate("closeReport", json!({ "reportId": report["id"] })).await);
    assert!(!site.database.dump().await.contains("Marmalade"));
}

/// The tables that neither an export nor an erasure has to touch.
const IMPERSONAL: [(&str, &str); 15] = [
    ("snapshots", "derived from events, and holds ids alone"),
    ("webhooks", "names no player"),
    ("webhook_deliveries", "names no player"),
    ("puzzles", "names no player"),
    ("searched_games", "names no player"),
    ("site_settings", "names no player"),
    ("daily_peaks", "names no player"),
    ("seaql_migrations", "names no player"),
    ("secrets", "names no player"),
    ("outages", "names no player"),
    ("nodes", "says who is connected, and is rewritten every few seconds"),
    ("held_names", "has only keyed hashes of names, browsers and addresses, which expire"),
    ("standings", "is derived from `ratings`, by id alone"),
    ("tallies", "is derived from the games, by id alone"),
    ("stranded_events", "is the operator's evidence of a damaged log"),
];

/// Whether a table is covered is seen from outside: without it, the export or the erasure fails.
#[tokio::test(flavor = "multi_thread")]
async fn every_table_is_exported_or_erased_unless_it_is_listed_as_impersonal() {
    let all = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    let mut tables = Site::on_sqlite().await.database.strings(all).await;
    tables.retain(|table| IMPERSONAL.iter().all(|(name, _)| name != table));
    assert!(tables.len() > 5);

    let mut uncovered = Vec::new();
    for table in tables.iter().map(String::as_str).chain(["forgotten"]) {
        let site = Site::on_sqlite().await;
        let (ann, _, game) = site.tic_tac_toe().await;
        accepted(ann.command("resign", &game).await);
        let cup = crate::tournaments::swiss(1);
        let cup = site.member("Olga").await.mutate("createTournament", cup).await;
        accepted(
            ann.mutate("joinTournament", json!({ "tournamentId": cup["tournament"]["id"] })).await,
        );
        let hide = format!(
            "CREATE TABLE forgotten (player_id BIGINT); ALTER TABLE {table} RENAME TO hidden"
        );
        site.database.execute(&hide).await.unwrap();

        let export = ann.request("{ viewerData }").await;
        let erasure =
            ann.request("mutation { deleteAccount(input: {}) { userErrors { code } } }").await;

        if export["data"]["viewerData"].is_string()
            && erasure["data"]["deleteAccount"] == json!({ "userErrors": [] })
        {
            uncovered.push(table);
        }
    }
    assert_eq!(uncovered, ["forgotten"]);
}
