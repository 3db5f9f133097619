//! Executes a command: decide, append, commit, and only then reply.

use std::sync::Arc;

use domain::{Action, Command, Context, Event, Game, GameId, Status, Timestamp, reasons};

use super::creation::rematch_id;
use super::summaries::summary;
use super::{GameView, Games, STATUS_HINT, player_hint};
use crate::eventlog::idempotency::{IdempotencyRecord, is_repeat};
use crate::eventlog::{Append, Cached, Commit};
use crate::platform::error::{Error, Result};
use crate::platform::metrics;
use crate::platform::quotas::{Activity, Actor};

/// Each lost race means that another node's command went through, so this is rarely approached.
const ATTEMPTS: usize = 100;

impl Games {
    /// Executes a player's command within their quota, and returns the game as it then stands.
    ///
    /// Run it to its end, as each transport does, or a commit could go without its broadcast.
    pub async fn command(
        &self,
        id: GameId,
        command: Command,
        key: Option<&str>,
    ) -> Result<GameView> {
        let player = command.player;
        let is_offer = matches!(command.action, Action::Offer(_));
        let activity = if is_offer { Activity::Offer } else { Activity::Command };
        self.platform.quotas.spend(activity, Actor::Player(player))?;
        if matches!(command.action, Action::Join) {
            self.check_has_room(player, Some(id)).await?;
        }
        let key = IdempotencyRecord::new(player, key, &command.action)?;
        let game = self.execute(id, &command, key).await?;
        self.notify_computer(id, &game);
        Ok(GameView::new(id, &game, Some(player)))
    }

    pub async fn execute(
        &self,
        id: GameId,
        command: &Command,
        key: Option<IdempotencyRecord>,
    ) -> Result<Arc<Game>> {
        let stream = self.log.open(id).await?.ok_or(reasons::GAME_NOT_FOUND)?;
        let _guard = stream.lock.lock().await;
        let mut is_fresh = false;
        for _ in 0..ATTEMPTS {
            let (game, stored) = self.log.state_and_record(&stream, key).await?;
            if stored.is_some() && !is_fresh {
                // If the database was rolled back, the key's event is no longer in the log.
                self.catch_up(&stream).await?;
                is_fresh = true;
                continue;
            }
            if is_repeat(key, stored)? {
                return Ok(game);
            }
            let outages = self.cluster.outages().await?;
            let mut context = Context { outages: &outages, ..Context::at(self.platform.now()) };
            if let Some(event) = game.due_event(&context) {
                self.try_append(&stream, &game, vec![event], context.now, None).await?;
                continue;
            }
            context.gone_since = self.gone_since(&game);
            if matches!(command.action, Action::Offer(_) | Action::AcceptOffer(_)) {
                context.rematch_id = rematch_id(&self.platform.id_key, id);
            }
            match game.decide(command, &context) {
                Ok(events) => {
                    self.admit(&game, command, &events).await?;
                    if self.try_append(&stream, &game, events, context.now, key).await? {
                        return Ok(stream.state());
                    }
                }
                Err(refusal) if is_fresh => return Err(refusal.into()),
                // The opponent's move may have gone through another node.
                Err(_) => self.catch_up(&stream).await?,
            }
            is_fresh = true;
        }
        Err(Error::Unavailable("the game is too busy"))
    }

    pub(super) async fn catch_up(&self, stream: &Arc<Cached<Game>>) -> Result<()> {
        Ok(reasons::GAME_NOT_FOUND.when(!self.log.catch_up(stream).await?)?)
    }

    /// False when another node appended first. The stream has then caught up.
    pub(super) async fn try_append(
        &self,
        stream: &Arc<Cached<Game>>,
        game: &Arc<Game>,
        events: Vec<Event>,
        now: Timestamp,
        key: Option<IdempotencyRecord>,
    ) -> Result<bool> {
        let mut appends = vec![Append::to(stream, game, events, now, key)?];
        if let Some(id) = appends[0].after().rematch().filter(|_| game.rematch().is_none()) {
            // Before the event that names it, so that a watcher who follows the link finds it.
            appends.insert(0, Append::first(id, game.create_rematch()?, now, None)?);
        }
        let is_stored = self.commit(appends, Commit::default()).await?;
        if !is_stored {
            self.catch_up(stream).await?;
        }
        Ok(is_stored)
    }

    /// Stores the appends and `commit` in one transaction, with all that is derived from them. False
    /// on a conflict.
    pub async fn commit(&self, appends: Vec<Append<Game>>, mut commit: Commit) -> Result<bool> {
        appends.iter().for_each(|append| self.add_consequences(append, &mut commit));
        let moves = appends.iter().flat_map(Append::events).filter(|it| it.is_move()).count();
        let began = self.platform.now();
        let stored = self.log.commit(appends, commit).await;
        let is_stored = stored.inspect_err(|error| self.cluster.note_failure(error, began))?;
        if is_stored {
            (0..moves).for_each(|_| metrics::moved());
        }
        Ok(is_stored)
    }

    fn add_consequences(&self, append: &Append<Game>, commit: &mut Commit) {
        let (id, before, after) = (append.id, append.before(), &**append.after());
        let row = summary::Model::of(id, after);
        if before.is_none_or(|game| summary::Model::of(id, game) != row) {
            commit.rows.push(row.into());
        }
        self.hooks.iter().for_each(|hook| hook.changed(id, before, after, commit));
        let has_new_status = before.is_none_or(|game| game.status() != after.status());
        if has_new_status {
            commit.hints.push(STATUS_HINT);
            self.hooks.iter().for_each(|hook| match after.status() {
                Status::Waiting => {}
                Status::Playing => hook.started(id, after, commit),
                Status::Finished => hook.finished(id, after, commit),
            });
        }
        if has_new_status || after.settings().rules.has_two_seats() {
            let left = before
                .into_iter()
                .flat_map(Game::players)
                .filter(|&it| after.seat_of(it).is_none());
            let players = after.players().chain(left).chain(after.settings().invited);
            commit.hints.extend(players.map(player_hint));
        }
    }
}
