//! Plays one game after another, and writes down what everyone at it was told.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use domain::{Cell, Recorded, Version};
use fastrand::Rng;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::player::Player;
use super::{Hall, count, watcher};
use crate::history::{Deed, Story};
use crate::support::{Value, json, text};

const WATCHERS: usize = 2;

pub async fn play(hall: Arc<Hall>, number: usize, mut random: Rng) -> Vec<Story> {
    let mut stories = Vec::new();
    while !hall.is_closing.load(Ordering::Relaxed) && !hall.alarm.is_cancelled() {
        let table = Table {
            players: [0, 1].map(|seat| Player::new(&hall, number + seat, random.fork())),
            hall: hall.clone(),
            number,
            random: random.fork(),
            story: Story::default(),
            watchers: JoinSet::new(),
            seen: Vec::new(),
        };
        stories.push(table.tell().await);
    }
    stories
}

struct Table {
    hall: Arc<Hall>,
    number: usize,
    random: Rng,
    players: [Player; 2],
    story: Story,
    watchers: JoinSet<String>,
    seen: Vec<watch::Receiver<Vec<Recorded>>>,
}

impl Table {
    async fn tell(mut self) -> Story {
        match self.hall.alarm.clone().run_until_cancelled(self.play()).await {
            Some(Ok(())) => {}
            Some(Err(surprise)) => self.story.surprises.push(surprise),
            None => self.story.surprises.push("the game was broken off".into()),
        }
        let ended = std::iter::from_fn(|| self.watchers.try_join_next());
        self.story.surprises.extend(ended.map(Result::unwrap));
        self.story.watchers = self.seen.iter().map(|seen| seen.borrow().clone()).collect();
        if !self.story.surprises.is_empty() {
            self.hall.alarm.cancel();
        }
        self.story
    }

    async fn play(&mut self) -> Result<(), String> {
        match self.number % 2 {
            0 => self.gomoku().await?,
            _ => self.marking_board().await?,
        }
        let &(_, last) = self.story.acknowledged.last().unwrap();
        for seen in &mut self.seen {
            let caught_up = seen.wait_for(|seen| seen.iter().any(|event| event.version >= last));
            caught_up.await.map_err(|_| "a watcher gave up")?;
        }
        Ok(())
    }

    /// Rated and clocked, so that its end writes to the ledger, and an outage is credited to it.
    async fn gomoku(&mut self) -> Result<(), String> {
        let (rules, clock) = (json!({ "preset": "GOMOKU" }), json!({ "initialSeconds": 86_400 }));
        self.create(json!({ "rules": rules, "rated": true, "timeControl": clock })).await?;
        self.send(1, Deed::Join, "joinGame", json!({})).await?;
        // No line fits into four rows of four, so the game lasts until the resignation.
        for (turn, cell) in self.cells().into_iter().enumerate() {
            let input = json!({ "move": { "place": { "row": cell.row, "column": cell.column } } });
            self.send(turn % 2, Deed::Play(cell), "makeMove", input).await?;
        }
        let loser = self.random.usize(..2);
        self.send(loser, Deed::Resign, "resign", json!({})).await?;
        count(&self.hall.resignations);
        Ok(())
    }

    /// A second mark on a cell is legal, so only its key keeps a retry from being stored twice.
    async fn marking_board(&mut self) -> Result<(), String> {
        let ship = json!({ "cells": [{ "row": 9, "column": 9 }] });
        self.create(json!({ "rules": { "marking": { "size": 10, "ships": [ship] } } })).await?;
        for cell in self.cells() {
            let input = json!({ "move": { "mark": { "row": cell.row, "column": cell.column } } });
            self.send(0, Deed::Play(cell), "makeMove", input).await?;
        }
        Ok(())
    }

    fn cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<_> = (0..16).map(|it| Cell { row: it / 4, column: it % 4 }).collect();
        self.random.shuffle(&mut cells);
        cells.split_off(self.random.usize(..12))
    }

    async fn create(&mut self, input: Value) -> Result<(), String> {
        let game = self.players[0].command("createGame", input).await?;
        self.story.game = text(&game["id"]);
        self.note(Deed::Create, &game);
        for _ in 0..WATCHERS {
            let (sender, seen) = watch::channel(Vec::new());
            let (hall, game) = (self.hall.clone(), self.story.game.clone());
            self.watchers.spawn(watcher::follow(hall, game, sender, self.random.fork()));
            self.seen.push(seen);
        }
        Ok(())
    }

    async fn send(
        &mut self,
        seat: usize,
        deed: Deed,
        name: &str,
        mut input: Value,
    ) -> Result<(), String> {
        // Two tables hardly pause, so that a fault nearly always meets a command on its way.
        sleep(Duration::from_millis(self.random.u64(..if self.number < 2 { 5 } else { 100 })))
            .await;
        input["gameId"] = self.story.game.as_str().into();
        let game = self.players[seat].command(name, input).await?;
        self.note(deed, &game);
        Ok(())
    }

    fn note(&mut self, deed: Deed, game: &Value) {
        self.story.acknowledged.push((deed, Version(game["version"].as_i64().unwrap() as i32)));
        count(&self.hall.at_tables[self.number]);
    }
}
