//! Exports a player's tournaments, withdraws them, and erases the names that an organiser gave.

use std::sync::Arc;

use domain::tournament::{Command, Event, Official, Settings, Status, Tournament};
use domain::{PlayerId, TournamentId, Version};
use sea_orm::DbErr;
use sea_orm::prelude::async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::progress::Cause;
use super::{Snapshot, Tournaments, tables};
use crate::accounts::{Export, PlayerData};
use crate::eventlog::outbox::{self, Handler, Message};
use crate::eventlog::{Append, Commit, Effect, Entry, Span};
use crate::platform::error::{Error, Result};
use crate::platform::store::bulk::Row;
use crate::platform::store::{Transaction, execute};

const NAMELESS: &str = "Tournament";

#[async_trait]
impl PlayerData for Tournaments {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let mut items = Vec::new();
        for id in tables::of_player(&self.platform.store, player, false).await? {
            let Some(snapshot) = self.tournament(id).await? else { continue };
            let (settings, standings) = (snapshot.state.settings(), self.standings(&snapshot));
            let line = standings.of(player);
            let (is_organiser, history) =
                (settings.organiser == player, snapshot.state.history(player));
            let games: Vec<_> =
                history.flat_map(|it| it.games.iter().map(|game| game.id)).collect();
            items.push(export.item(&json!({
                "id": id, "name": settings.name, "isOrganiser": is_organiser,
                "settings": is_organiser.then_some(settings), "isEntrant": line.is_some(),
                "rank": line.map(|it| it.rank), "points": line.map(|it| f64::from(it.points)),
                "games": games,
            }))?);
        }
        export.set("tournaments", &items);
        Ok(())
    }

    /// A tournament of theirs that has started goes on without them.
    async fn withdraw(&self, player: PlayerId) -> Result<()> {
        let ids = tables::of_player(&self.platform.store, player, true).await?;
        for Snapshot { id, state } in self.tournaments(&ids).await? {
            let command = match state.status() {
                Status::Open if state.settings().organiser == player => {
                    Command::Cancel(Official { player, is_moderator: false })
                }
                _ => Command::Withdraw(player),
            };
            match self.update(id, Cause::Command(command)).await {
                Ok(_) | Err(Error::Refused(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        outbox::enqueue(db, &EraseTournamentNames(player)).await
    }

    async fn after_erase(&self, player: PlayerId) -> Result<()> {
        self.handle(&[EraseTournamentNames(player)]).await.map(drop)
    }
}

/// The log may still hold names that this deleted player gave to tournaments.
#[derive(Serialize, Deserialize)]
pub(super) struct EraseTournamentNames(PlayerId);

impl Message for EraseTournamentNames {
    const TOPIC: &str = "erase-tournament-names";
}

impl Handler<EraseTournamentNames> for Tournaments {
    async fn handle(&self, messages: &[EraseTournamentNames]) -> Result<Vec<Row>> {
        for &EraseTournamentNames(player) in messages {
            for id in tables::organised_by(&self.platform.store, player, false).await? {
                self.rename(id, None).await?;
            }
        }
        Ok(Vec::new())
    }
}

impl Tournaments {
    /// Safe to run twice, and on two nodes at once.
    pub async fn rename(&self, id: TournamentId, name: Option<&str>) -> Result<()> {
        let name = name.unwrap_or(NAMELESS);
        let stream = self.log.open(id).await?.ok_or(domain::reasons::TOURNAMENT_NOT_FOUND)?;
        let _guard = stream.lock.lock().await;
        while self.log.catch_up(&stream).await? && stream.state().settings().name != name {
            let before = stream.state();
            let Some(mut first) = self.log.read_span(Span::until(id, Version::FIRST)).await?.pop()
            else {
                break;
            };
            let settings = Settings { name: name.into(), ..before.settings().clone() };
            first.recorded.event = Event::TournamentCreated(Arc::new(settings));
            let append = Append::to(
                &stream,
                &before,
                vec![Event::NameErased {}],
                self.platform.now(),
                None,
            )?;
            if self.commit(append, Commit::with_effect(Rewrite(id, first))).await? {
                self.log.forget(id);
                self.platform.store.note_erasure();
                break;
            }
        }
        Ok(())
    }
}

/// Stores the first event again. A trigger allows that only once `NameErased` follows it.
struct Rewrite(TournamentId, Entry<Tournament>);

#[async_trait]
impl Effect for Rewrite {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr> {
        let update =
            "UPDATE tournament_events SET data = $2 WHERE tournament_id = $1 AND version = 1";
        execute(db, update, [self.0.bits().into(), self.1.json().into()]).await.map(drop)
    }
}
