//! More large marking boards than a node has room for.

use crate::support::*;

on_both_databases!(a_list_leaves_out_the_boards_that_do_not_fit_and_nothing_else_loses_one);

/// 120 MiB hold 34 of them.
const BOARDS: usize = 40;

/// Long names take the most memory for the least work.
fn large_board() -> Value {
    let name = "🚢".repeat(60);
    let ship = |n: i32| json!({ "name": name, "cells": [{ "row": n / 100, "column": n % 100 }] });
    let ships: Vec<_> = (0..10_000).map(ship).collect();
    json!({ "rules": { "marking": { "size": 100, "ships": ships } } })
}

async fn a_list_leaves_out_the_boards_that_do_not_fit_and_nothing_else_loses_one(site: Site) {
    let ann = site.member("Ann").await;
    let (small, board) = (ann.create(preset("GOMOKU")).await, large_board());
    let mut games = Vec::new();
    for _ in 0..BOARDS {
        games.push(ann.create(board.clone()).await);
    }

    let list = ann.query("{ games(first: 100) { nodes { id } } }").await;

    let listed = list["games"]["nodes"].as_array().unwrap();
    assert!((30..BOARDS).contains(&listed.len()), "{} are listed", listed.len());
    assert_eq!(listed.last().unwrap()["id"], small);
    for game in games.iter().filter(|&game| listed.iter().all(|it| it["id"] != *game)) {
        accepted(ann.play(game, json!({ "mark": cell("a1") })).await);
    }
    let download = ann.http.get(format!("{}/export/players/Ann.txt", ann.url)).send().await;
    assert_eq!(download.unwrap().text().await.unwrap().matches("[Game ").count(), BOARDS + 1);
    let refusal = ann.request("{ viewerData }").await;
    assert!(text(&refusal["errors"][0]["message"]).contains("more than 48 MiB"));
}
