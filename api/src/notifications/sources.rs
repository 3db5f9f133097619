//! What gives rise to a notification, and whether it is still wanted when its turn comes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use domain::tournament::Status as TournamentStatus;
use domain::{Computer, Game, GameId, HOUR, MINUTE, Millis, PlayerId, Seat, Status};
use serde::{Deserialize, Serialize};

use super::{Kind, Notification, Notifications};
use crate::eventlog::Commit;
use crate::eventlog::outbox::{Handler, Message};
use crate::games::GameHook;
use crate::platform::error::Result;
use crate::platform::store::bulk::Row;
use crate::presence::Cluster;
use crate::tournaments::Starting;

/// A player is warned when a quarter of their time is left, but no earlier than this.
const LONGEST_WARNING: Millis = 12 * HOUR;

#[derive(Serialize, Deserialize)]
pub(super) struct Notify {
    game: GameId,
    player: PlayerId,
    kind: Kind,
    /// The game's count of moves. A turn is no longer news once that has changed.
    moves: u32,
}

impl Message for Notify {
    const TOPIC: &str = "notify";
}

pub struct NotifyPlayers(pub Arc<Cluster>);

impl GameHook for NotifyPlayers {
    fn changed(&self, id: GameId, before: Option<&Game>, after: &Game, commit: &mut Commit) {
        let (settings, status) = (after.settings(), after.status());
        let has_new_status = before.is_none_or(|it| it.status() != status);
        if (settings.is_live() && !has_new_status)
            || settings.computer.is_some()
            || !settings.rules.has_two_seats()
        {
            return;
        }
        let message = |player, kind| Notify { game: id, player, kind, moves: after.move_count() };
        let tell = |commit: &mut Commit, player, kind| {
            if !self.0.roster.is_attending(id, player) {
                commit.enqueue(&message(player, kind));
            }
        };
        match status {
            Status::Waiting => {
                settings
                    .invited
                    .filter(|_| before.is_none())
                    .into_iter()
                    .for_each(|it| tell(commit, it, Kind::Invitation));
            }
            // A game that nobody joined is no news.
            Status::Finished
                if has_new_status && before.is_some_and(|it| it.status() == Status::Playing) =>
            {
                after.players().for_each(|player| tell(commit, player, Kind::GameOver));
            }
            Status::Playing if !settings.is_live() => {
                let has_moved = before.is_some_and(|it| it.move_count() != after.move_count());
                for seat in Seat::BOTH
                    .into_iter()
                    .filter(|&seat| (has_new_status || has_moved) && after.awaits(seat))
                {
                    let Some(player) = after.player(seat) else { continue };
                    if has_new_status || before.is_some_and(|it| !it.awaits(seat)) {
                        tell(commit, player, Kind::YourTurn);
                    }
                    if let Some(deadline) = after.deadline().filter(|_| after.clock().is_some()) {
                        let warning = (deadline.since(after.updated_at()) / 4).min(LONGEST_WARNING);
                        commit.schedule(&message(player, Kind::TimeRunningOut), deadline - warning);
                    }
                }
            }
            Status::Playing | Status::Finished => {}
        }
    }
}

impl Notify {
    fn still_holds(&self, game: &Game) -> bool {
        match self.kind {
            Kind::Invitation => {
                game.status() == Status::Waiting && game.settings().invited == Some(self.player)
            }
            Kind::YourTurn | Kind::TimeRunningOut => {
                let is_awaited = game.seat_of(self.player).is_some_and(|seat| game.awaits(seat));
                // Fleets are placed in either order, so the count may go up during one player's turn.
                is_awaited && (self.kind == Kind::YourTurn || game.move_count() == self.moves)
            }
            Kind::GameOver | Kind::TournamentStarting => true,
        }
    }
}

impl Handler<Notify> for Notifications {
    async fn handle(&self, messages: &[Notify]) -> Result<Vec<Row>> {
        let ids: Vec<_> = messages.iter().map(|it| it.game).collect();
        let games: HashMap<_, _> = self.games.log.read_many(&ids).await?.into_iter().collect();
        let players: Vec<_> = messages.iter().map(|it| it.player).collect();
        let blocks = self.accounts.blocks.blocks_by(&players).await?;
        let is_wanted = |it: &&Notify| {
            games.get(&it.game).is_some_and(|game| {
                it.still_holds(game)
                    && !game.players().any(|other| blocks.contains(&(it.player, other)))
                    && !self.cluster.roster.is_attending(it.game, it.player)
            })
        };
        let wanted = messages.iter().filter(is_wanted);
        self.rows(wanted.map(|it| self.notification(it.player, it.kind, it.game.bits())).collect())
            .await
    }

    fn stored(&self, rows: &[Row]) {
        self.announce(rows);
    }
}

impl Handler<Starting> for Notifications {
    async fn handle(&self, messages: &[Starting]) -> Result<Vec<Row>> {
        let ids: Vec<_> = messages.iter().map(|it| it.0).collect();
        let mut notifications = Vec::new();
        for found in self.tournaments.tournaments(&ids).await? {
            let (id, state) = (found.id, found.state);
            let has_just_begun = |at| {
                state.status() == TournamentStatus::Running
                    && self.platform.now().since(at) < 5 * MINUTE
            };
            if state.status() == TournamentStatus::Open
                || state.started_at().is_some_and(has_just_begun)
            {
                // Once it has begun, the app takes whoever is connected to their game.
                let is_there = |player| {
                    self.tournaments.is_watched_by(id, player)
                        || (state.started_at().is_some() && self.cluster.roster.is_online(player))
                };
                let away = state.entrants().filter(|it| it.is_active() && !is_there(it.player));
                notifications.extend(
                    away.map(|it| {
                        self.notification(it.player, Kind::TournamentStarting, id.bits())
                    }),
                );
            }
        }
        self.rows(notifications).await
    }

    fn stored(&self, rows: &[Row]) {
        self.announce(rows);
    }
}

impl Notifications {
    /// The rows of the notifications that are for people, and of their pushes.
    async fn rows(&self, mut notifications: Vec<Notification>) -> Result<Vec<Row>> {
        let players: Vec<_> = notifications.iter().map(|it| it.player).collect();
        let accounts = self.accounts.players.players(&players).await?;
        notifications.retain(|it| {
            Computer::level_of(it.player).is_none()
                && accounts.get(&it.player).is_some_and(|it| !it.is_bot && !it.is_gone())
        });
        // One statement cannot write a row twice. Of two about one game, the later kind wins.
        notifications.sort_by_key(|it| it.kind as u8);
        let notifications: BTreeMap<_, _> =
            notifications.into_iter().map(|it| (it.id, it)).collect();
        let subscriptions = self.subscriptions_of(&players).await?;
        let pushes = notifications.values().flat_map(|notification| {
            let wanting = subscriptions.iter().filter(|it| {
                it.player == notification.player && it.data.kinds.contains(&notification.kind)
            });
            wanting.map(|it| self.delivery_row(it.id, notification.id))
        });
        Ok(notifications.values().map(Notification::row).chain(pushes).collect())
    }
}
