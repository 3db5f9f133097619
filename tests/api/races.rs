//! Commands that arrive at the same instant. Each goes through two nodes, so that only the
//! database can settle it.

use futures_util::future::join_all;

use crate::support::*;

on_both_databases!(
    many_players_race_for_the_last_seat_and_one_gets_it,
    a_retried_move_is_stored_once,
    a_retried_creation_makes_one_game,
    a_watcher_who_connects_while_moves_flow_sees_every_version_once,
    a_winning_move_that_races_a_resignation_ends_the_game_once,
    one_games_conflict_does_not_fail_its_neighbours,
    both_fleets_placed_at_the_same_instant_are_accepted,
    two_offers_at_once_make_one_draw_and_one_rematch,
    many_race_for_one_name_and_one_gets_it,
);

async fn two_nodes(site: &mut Site) -> [Client; 2] {
    [site.visitor(), site.add_node().await]
}

fn count(payloads: &[Value], wanted: &str) -> usize {
    payloads.iter().filter(|payload| code(payload) == wanted).count()
}

fn marking_board() -> Value {
    json!({ "rules": { "marking": { "size": 10, "ships": [{ "cells": [cell("a1")] }] } } })
}

async fn many_players_race_for_the_last_seat_and_one_gets_it(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let game = site.guest().await.create(preset("GOMOKU")).await;
    let players = join_all((0..24).map(|index| nodes[index % 2].as_guest())).await;

    let results = join_all(players.iter().map(|player| player.command("joinGame", &game))).await;

    assert_eq!((count(&results, "OK"), count(&results, "GAME_FULL")), (1, 23));
    let winner = &players[results.iter().position(|result| code(result) == "OK").unwrap()];
    assert_eq!(
        nodes[0].game(&game, "version secondPlayer { id }").await,
        json!({ "version": 3, "secondPlayer": { "id": winner.id } })
    );
}

async fn a_retried_move_is_stored_once(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let (ann, _, line) = site.tic_tac_toe().await;
    // A second mark would be legal, so only the key can stop it.
    let board = ann.create(marking_board()).await;
    let anns = nodes.map(|node| ann.beside(&node));

    for (game, play) in [(line, place("a1")), (board, json!({ "mark": cell("a1") }))] {
        let input = json!({ "gameId": game, "move": play, "idempotencyKey": "k" });
        let results =
            join_all((0..12).map(|index| anns[index % 2].mutate("makeMove", input.clone()))).await;

        assert_eq!(count(&results, "OK"), 12);
        assert_eq!(ann.game(&game, "moveCount").await["moveCount"], 1);
    }
}

async fn a_retried_creation_makes_one_game(mut site: Site) {
    let ann = site.guest().await;
    let anns = two_nodes(&mut site).await.map(|node| ann.beside(&node));
    let input = json!({ "rules": { "preset": "GOMOKU" }, "idempotencyKey": "k" });

    let ids = join_all((0..12).map(|index| anns[index % 2].create(input.clone()))).await;

    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
    assert_eq!(
        each(&ann.query("{ games { nodes { id } } }").await["games"]["nodes"], "id"),
        ids[..1]
    );
}

async fn a_watcher_who_connects_while_moves_flow_sees_every_version_once(mut site: Site) {
    const LAST: i64 = 200;
    let nodes = two_nodes(&mut site).await;
    let ann = site.guest().await;
    let game = ann.create(marking_board()).await;

    let mut watchers = Vec::new();
    for version in 3..=LAST {
        if version % 12 == 0 {
            let (node, game, after) =
                (nodes[watchers.len() % 2].clone(), game.clone(), version / 3);
            watchers.push(tokio::spawn(async move {
                let seen =
                    node.watch(&game, after, "version").await.take((LAST - after) as usize).await;
                assert_eq!(each(&seen, "version"), (after + 1..=LAST).collect::<Vec<_>>());
            }));
        }
        let mover = ann.beside(&nodes[usize::from(version % 7 == 0)]);
        accepted(mover.play(&game, json!({ "mark": cell("b2") })).await);
    }

    join_all(watchers).await.into_iter().for_each(Result::unwrap);
}

async fn a_winning_move_that_races_a_resignation_ends_the_game_once(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let (ann, ben) = (nodes[0].as_guest().await, nodes[1].as_guest().await);
    for _ in 0..8 {
        let game = ann.start(preset("TIC_TAC_TOE"), &ben).await;
        ann.alternate(&ben, &game, "a1 b1 a2 b2").await;

        let (win, resignation) =
            tokio::join!(ann.play(&game, place("a3")), ben.command("resign", &game));

        let ending = if code(&win) == "OK" { "LINE" } else { "RESIGNATION" };
        let results = [win, resignation];
        assert_eq!((count(&results, "OK"), count(&results, "GAME_OVER")), (1, 1));
        assert_eq!(ann.game(&game, "outcome { reason }").await["outcome"]["reason"], ending);
        assert_eq!(
            ann.history(&game).await.iter().filter(|kind| *kind == "GameFinished").count(),
            1
        );
    }
    site.verify();
}

async fn one_games_conflict_does_not_fail_its_neighbours(mut site: Site) {
    let ann = site.guest().await;
    let anns = two_nodes(&mut site).await.map(|node| ann.beside(&node));
    let games = join_all((0..10).map(|_| ann.create(marking_board()))).await;

    let marks = (0..100)
        .map(|index| anns[index % 2].play(&games[index / 10], json!({ "mark": cell("a1") })));

    assert_eq!(count(&join_all(marks).await, "OK"), 100);
    for game in &games {
        assert_eq!(ann.game(game, "moveCount").await["moveCount"], 10);
    }
}

async fn both_fleets_placed_at_the_same_instant_are_accepted(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let (ann, ben) = (site.guest().await, site.guest().await);
    for round in 0..8 {
        let ben = ben.beside(&nodes[round % 2]);
        let game = ann
            .start(json!({ "rules": { "duel": { "size": 4, "shipLengths": [1] } } }), &ben)
            .await;
        let input = json!({ "gameId": game, "move": { "placeFleet": [{ "cells": [cell("a1")] }] }, "expectedVersion": 3 });

        let results =
            join_all([&ann, &ben].map(|player| player.mutate("makeMove", input.clone()))).await;

        assert_eq!(count(&results, "OK"), 2, "{results:?}");
        assert_eq!(ann.game(&game, "turn").await["turn"], "FIRST");
    }
}

async fn two_offers_at_once_make_one_draw_and_one_rematch(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let (ann, ben) = (nodes[0].as_guest().await, nodes[1].as_guest().await);
    let mut game = ann.start(preset("TIC_TAC_TOE"), &ben).await;

    for first in [&ben, &ann, &ben, &ann] {
        for kind in ["DRAW", "REMATCH"] {
            assert_eq!(
                count(&join_all([ann.offer(&game, kind), ben.offer(&game, kind)]).await, "OK"),
                2
            );
        }
        let ended =
            ann.game(&game, "outcome { reason } rematch { id status firstPlayer { id } }").await;
        assert_eq!(ended["outcome"]["reason"], "AGREEMENT");
        assert_eq!(
            (&ended["rematch"]["status"], &ended["rematch"]["firstPlayer"]["id"]),
            (&json!("PLAYING"), &json!(first.id))
        );
        game = text(&ended["rematch"]["id"]);
    }

    assert_eq!(
        each(&ann.query("{ games { nodes { id } } }").await["games"]["nodes"], "id").len(),
        5
    );
    site.verify();
}

async fn many_race_for_one_name_and_one_gets_it(mut site: Site) {
    let nodes = two_nodes(&mut site).await;
    let sign_up = |(index, name): (usize, &str)| {
        nodes[index % 2].mutate("signUp", json!({ "username": name, "password": PASSWORD }))
    };

    let results = join_all(["ann", "Ann", "ANN", "aNn"].into_iter().enumerate().map(sign_up)).await;

    assert_eq!((count(&results, "OK"), count(&results, "USERNAME_TAKEN")), (1, 3));
}
