//! Pairs of duels that differ only in the first player's unhit ships must look the same to
//! everyone else: through every query, subscription, refusal, list and log line.

use std::process::Stdio;

use domain::duel::DuelRules;
use domain::{Area, Cell, ShipDraft};
use fastrand::Rng;

use crate::support::*;

const SIZE: i32 = 6;
const LENGTHS: [i32; 4] = [3, 2, 2, 1];

const BOARD: &str =
    "... on DuelBoard { size a: waters(seat: FIRST) { ...W } b: waters(seat: SECOND) { ...W } }";
const WATERS: &str = "fragment W on Waters { fleetPlaced ships { name isSunk cells { row column } } shots { result cell { row column } } }";

#[tokio::test(flavor = "multi_thread")]
async fn on_sqlite_unhit_ships_change_nothing_that_others_see() {
    compare_pairs(&Database::sqlite(), 0..5).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn on_postgres_unhit_ships_change_nothing_that_others_see() {
    compare_pairs(&Database::postgres().await, 5..10).await;
}

async fn compare_pairs(database: &Database, seeds: std::ops::Range<u64>) {
    let serve =
        ["serve", "--rate-limits", "off", "--log", "trace", "--database-url", &database.url];
    let mut node = Process::start(gridfold().args(serve).stderr(Stdio::piped()));
    let mut stderr = node.child.stderr.take().unwrap();
    let log = std::thread::spawn(move || std::io::read_to_string(&mut stderr).unwrap());
    let visitor = node.visitor();
    let people =
        [visitor.as_guest().await, visitor.as_guest().await, visitor.as_guest().await, visitor];

    for seed in seeds {
        let (fleets, shots) = twins(seed);
        let [one, other] = fleets;
        let (one, other) =
            (observe(&people, &one, &shots).await, observe(&people, &other, &shots).await);

        assert_eq!(one.by_others.len(), other.by_others.len());
        for (one, other) in one.by_others.iter().zip(&other.by_others) {
            assert!(one == other, "seed {seed}:\n{one}\n{other}");
        }
        assert_ne!(one.by_owner, other.by_owner, "the fleets of seed {seed} do not differ");
    }

    drop(node);
    let log = log.join().unwrap();
    assert!(!log.contains("Hidden") && !log.contains("column"), "{log}");
}

/// Two fleets, and shots that hit only ships which they have in common.
fn twins(seed: u64) -> ([Vec<ShipDraft>; 2], Vec<Cell>) {
    let (rules, mut rng) = (DuelRules::new(SIZE, LENGTHS.into()).unwrap(), Rng::with_seed(seed));
    let one = rules.random_fleet(rng.u64(..));
    let kept = rng.usize(1..LENGTHS.len());
    let other = loop {
        let mut moved = rules.random_fleet(rng.u64(..)).split_off(kept);
        moved.iter_mut().for_each(|ship| ship.name = Some(format!("Hidden {}", rng.u8(..))));
        // The order of the list is a secret too.
        moved.extend_from_slice(&one[..kept]);
        if rules.fleet(&moved).is_ok() {
            break moved;
        }
    };
    let covers =
        |ships: &[ShipDraft], cell: &Cell| ships.iter().any(|ship| ship.cells.contains(cell));
    let mut water: Vec<_> = Area::whole(SIZE, SIZE)
        .cells()
        .filter(|cell| !covers(&one, cell) && !covers(&other, cell))
        .collect();
    rng.shuffle(&mut water);
    let mut shots: Vec<_> = one[..kept]
        .iter()
        .flat_map(|ship| ship.cells.clone())
        .chain(water.into_iter().take(3))
        .collect();
    rng.shuffle(&mut shots);
    shots.truncate(7);
    ([one, other], shots)
}

struct Sightings {
    by_others: Vec<Value>,
    by_owner: Value,
}

/// The owner places the fleet, leaves, and places it again when a stand-in has come and gone.
async fn observe(
    [owner, opponent, stand_in, visitor]: &[Client; 4],
    fleet: &[ShipDraft],
    shots: &[Cell],
) -> Sightings {
    let input =
        json!({ "rules": { "duel": { "size": SIZE, "shipLengths": LENGTHS } }, "name": "Twin" });
    let game = owner.start(input, opponent).await;
    let event = format!(
        "__typename version record board {{ {BOARD} }} ... on ShotFired {{ sunkShip {{ name cells {{ row column }} }} }}"
    );
    let others = [opponent, stand_in, visitor];
    let mut sockets = Vec::new();
    for watcher in others {
        let mut socket = Socket::open(watcher).await;
        socket
            .start(
                "1",
                &format!("subscription {{ gameEvents(gameId: {game:?}) {{ {event} }} }} {WATERS}"),
                json!({}),
            )
            .await;
        sockets.push(socket);
    }
    let at = |cell: &Cell| json!({ "row": cell.row, "column": cell.column });
    let placing = |ships: &[ShipDraft]| {
        let ship = |ship: &ShipDraft| json!({ "name": ship.name, "cells": ship.cells.iter().map(at).collect::<Vec<_>>() });
        json!({ "placeFleet": ships.iter().map(ship).collect::<Vec<_>>() })
    };

    accepted(owner.play(&game, placing(fleet)).await);
    for (player, command) in
        [(owner, "leaveGame"), (stand_in, "joinGame"), (stand_in, "leaveGame"), (owner, "joinGame")]
    {
        accepted(player.command(command, &game).await);
    }
    accepted(owner.play(&game, placing(fleet)).await);
    let own_fleet = DuelRules::new(SIZE, LENGTHS.into()).unwrap().random_fleet(0);
    let mut seen = vec![accepted(opponent.play(&game, placing(&own_fleet)).await)];
    for (shot, reply) in shots.iter().zip(Area::whole(SIZE, SIZE).cells()) {
        seen.push(opponent.play(&game, json!({ "fire": at(shot) })).await);
        accepted(owner.play(&game, json!({ "fire": at(&reply) })).await);
        seen.push(opponent.play(&game, json!({ "fire": at(&shots[0]) })).await);
        seen.push(opponent.play(&game, json!({ "fire": at(shot) })).await);
        seen.push(stand_in.play(&game, json!({ "fire": at(&reply) })).await);
    }

    let versions = owner.history(&game).await.len();
    let read = async |reader: &Client, fields: &str| {
        reader.query(&format!("{{ game(id: {game:?}) {{ {fields} }} }} {WATERS}")).await
    };
    for (reader, socket) in others.into_iter().zip(&mut sockets) {
        seen.push(socket.take(versions).await);
        seen.push(
            read(
                reader,
                &format!("status turn moveCount board {{ {BOARD} }} events {{ {event} }}"),
            )
            .await,
        );
        for version in 1..=versions {
            seen.push(read(reader, &format!("board(atVersion: {version}) {{ {BOARD} }}")).await);
        }
        seen.push(
            reader
                .query(&format!(
                    "{{ games(first: 1) {{ nodes {{ board {{ {BOARD} }} }} }} }} {WATERS}"
                ))
                .await,
        );
    }
    let export: Value =
        serde_json::from_str(&text(&opponent.query("{ viewerData }").await["viewerData"])).unwrap();
    seen.push(export["games"][0].clone());
    Sightings {
        by_others: seen.into_iter().map(|value| without_id_and_times(value, &game)).collect(),
        by_owner: read(owner, &format!("board {{ {BOARD} }}")).await,
    }
}

fn without_id_and_times(value: Value, game: &str) -> Value {
    let inner = |value| without_id_and_times(value, game);
    match value {
        Value::String(id) if id == game => Value::Null,
        Value::String(record) if record.starts_with('{') => {
            inner(serde_json::from_str(&record).unwrap())
        }
        Value::Array(items) => items.into_iter().map(inner).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(key, _)| key != "at")
            .map(|(key, it)| (key, inner(it)))
            .collect(),
        other => other,
    }
}
