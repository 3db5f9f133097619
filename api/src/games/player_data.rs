//! Exports a player's games, and erases the names that a deleted player gave to games and ships.

use std::collections::{BTreeSet, HashSet};

use domain::{Erasure, Event, Game, GameId, PlayerId, Settings, Version, reasons};
use sea_orm::DbErr;
use sea_orm::prelude::async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::creation::rematch_id;
use super::{GameFilter, Games, names};
use crate::accounts::{Export, PlayerData};
use crate::eventlog::outbox::{self, Handler, Message};
use crate::eventlog::{Append, Commit, Effect, Entry, Span};
use crate::platform::error::{Error, Result};
use crate::platform::paging::PageRequest;
use crate::platform::store::bulk::Row;
use crate::platform::store::{Transaction, execute, select};

const SEATED: &str = "SELECT id FROM games WHERE first_player = $1 OR second_player = $1";
/// The last part repeats the condition of the partial index `games_left_by_creator`.
const CREATED: &str = "SELECT id FROM games WHERE first_player = $1 AND creator = $1
    UNION ALL SELECT id FROM games WHERE second_player = $1 AND creator = $1
    UNION ALL SELECT id FROM games WHERE creator = $1
        AND coalesce(first_player, -1) <> creator AND coalesce(second_player, -1) <> creator";
/// Repeats the expression of the index `events_fleet_owners`, which cuts the owner out of the JSON.
const FLEET_PLACED: &str = "SELECT game_id FROM events WHERE substr(data, 3, 11) = 'FleetPlaced'
    AND substr(replace(data, 'Second', 'First'), 41, 12) = $1";

/// The log may still hold names that the deleted player with these id bits gave.
#[derive(Serialize, Deserialize)]
pub struct EraseNames(i64);

impl Message for EraseNames {
    const TOPIC: &str = "erase-names";
}

impl Handler<EraseNames> for Games {
    async fn handle(&self, messages: &[EraseNames]) -> Result<Vec<Row>> {
        for &EraseNames(player) in messages {
            self.erase_names(PlayerId::from_bits(player)).await?;
        }
        Ok(Vec::new())
    }
}

#[derive(Serialize)]
struct ExportedGame {
    id: GameId,
    events: Vec<Box<RawValue>>,
}

#[async_trait]
impl PlayerData for Games {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let filter = GameFilter { player: Some(player), ..GameFilter::default() };
        let (mut request, mut games) = (PageRequest { size: 100, after: None }, Vec::new());
        loop {
            let page = self.summaries.find_games(filter, Some(player), request).await?;
            for id in page.items.iter().map(|game| game.game_id()) {
                // Opening it closes any hole in its log.
                self.game(id, Some(player)).await?;
                let mut events = Vec::new();
                let add = |page: Vec<Entry<Game>>| {
                    page.iter().try_for_each(|it| {
                        export.item(&*it.recorded.view(Some(player))).map(|it| events.push(it))
                    })
                };
                self.log.read_pages(Span::whole(id), add).await?;
                games.push(Export::text_of(&ExportedGame { id, events }));
            }
            if !page.has_next {
                export.set("games", &games);
                return Ok(());
            }
            request.after = page.end;
        }
    }

    async fn withdraw(&self, player: PlayerId) -> Result<()> {
        self.leave_all(player).await
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        outbox::enqueue(db, &EraseNames(player.bits())).await
    }

    async fn after_erase(&self, player: PlayerId) -> Result<()> {
        self.erase_names(player).await
    }
}

impl Games {
    /// Safe to run twice, and on two nodes at once.
    async fn erase_names(&self, player: PlayerId) -> Result<()> {
        let ids = async |sql, value| {
            let found = select(&self.platform.store.reads, sql, [value]).await;
            found.map(|ids| ids.into_iter().map(GameId::from_bits).collect::<BTreeSet<_>>())
        };
        let created = ids(CREATED, player.bits().into()).await?;
        let seated = ids(SEATED, player.bits().into()).await?;
        // A rematch has the name of the game before it, whoever counts as its creator.
        let rematches: HashSet<_> =
            seated.union(&created).map(|&id| rematch_id(&self.platform.id_key, id)).collect();
        for first in created.into_iter().filter(|id| !rematches.contains(id)) {
            let mut next = Some(first);
            while let Some(id) = next {
                next = self.erase_from(id, player, Some(names::readable(first))).await?;
            }
        }
        for id in ids(FLEET_PLACED, player.to_string().into()).await? {
            self.erase_from(id, player, None).await?;
        }
        self.platform.store.note_erasure();
        Ok(())
    }

    /// `new_name` is for a game that the player may have named. Returns the game's rematch.
    async fn erase_from(
        &self,
        id: GameId,
        player: PlayerId,
        new_name: Option<String>,
    ) -> Result<Option<GameId>> {
        self.rewrite(id, |game, event| {
            let name = new_name.clone().filter(|_| !names::is_readable(&game.settings().name));
            Erasure::new(player, game.seat_of(player), name).rewrite(event)
        })
        .await
    }

    /// Gives a game and its rematches another name, or without one a generated name.
    pub async fn rename(&self, first: GameId, name: Option<String>) -> Result<()> {
        self.log.open(first).await?.ok_or(reasons::GAME_NOT_FOUND)?;
        let name = name.unwrap_or_else(|| names::readable(first));
        let rename = |_: &Game, event: &Event| {
            let Event::GameCreated(settings) = event else { return None };
            let renamed = || Settings { name: name.clone(), ..Settings::clone(settings) };
            (settings.name != name).then(|| Event::GameCreated(renamed().into()))
        };
        let mut next = Some(first);
        while let Some(id) = next {
            next = self.rewrite(id, rename).await?;
        }
        self.platform.store.note_erasure();
        Ok(())
    }

    /// Replaces the events for which `change` gives another. Returns the game's rematch.
    async fn rewrite(
        &self,
        id: GameId,
        change: impl Fn(&Game, &Event) -> Option<Event>,
    ) -> Result<Option<GameId>> {
        let stream = match self.log.open_fresh(id).await {
            Ok(Some(stream)) => stream,
            // `verify` names an unreadable game, and it must not keep the others from being erased.
            Ok(None) | Err(Error::Unreadable { .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        let _guard = stream.lock.lock().await;
        loop {
            let game = stream.state();
            // Only hidden pieces, which are ships, get names after the first event.
            let has_later_names = game.settings().rules.capabilities().hidden_information;
            let until = if has_later_names { game.version() } else { Version::FIRST };
            let rewrite = |mut entry: Entry<Game>| {
                entry.recorded.event = change(&game, &entry.recorded.event)?;
                Some(entry)
            };
            let entries = self.log.read_span(Span::until(id, until)).await?;
            let rewritten: Vec<_> = entries.into_iter().filter_map(rewrite).collect();
            if rewritten.is_empty() {
                return Ok(game.rematch());
            }
            let append =
                Append::to(&stream, &game, vec![Event::NamesErased {}], self.platform.now(), None)?;
            if self.commit(vec![append], Commit::with_effect(Rewrite(id, rewritten))).await? {
                self.log.forget(id);
                return Ok(game.rematch());
            }
            self.catch_up(&stream).await?;
        }
    }
}

/// Stores these events again. A trigger allows that only once `NamesErased` follows them.
struct Rewrite(GameId, Vec<Entry<Game>>);

#[async_trait]
impl Effect for Rewrite {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr> {
        let id = self.0.bits();
        for entry in &self.1 {
            let update = "UPDATE events SET data = $3 WHERE game_id = $1 AND version = $2";
            execute(db, update, [id.into(), entry.recorded.version.0.into(), entry.json().into()])
                .await?;
        }
        let delete = r#"DELETE FROM stranded_events WHERE game_id = $1 AND data LIKE '%"name"%'"#;
        execute(db, delete, [id.into()]).await.map(drop)
    }
}
