//! Ends the games whose time is up. Deadlines are rows, so any node sweeps them and none are lost
//! with a process.

use std::sync::Arc;

use domain::{BySeat, Context, Event, Game, GameId, PlayerId, Timestamp};
use futures_util::future::join_all;

use super::Games;
use super::summaries::summary;
use crate::eventlog::Cached;
use crate::platform::error::Result;
use crate::platform::paging::PageRequest;

impl Games {
    /// Appends what time has caused in the games that are `waiting` for a player, or in the others.
    pub(super) async fn sweep_deadlines(&self, waiting: bool) -> Result<()> {
        // This node's players are being disconnected. The next node to start credits them the time.
        if self.cluster.is_stopping() {
            return Ok(());
        }
        let mut request = PageRequest { size: 200, after: None };
        loop {
            let due = self.summaries.games_due(self.platform.now(), waiting, request).await?;
            let seats = |game: &summary::Model| {
                [game.first_player, game.second_player].map(|id| id.map(PlayerId::from_bits))
            };
            let seated: Vec<_> = due.items.iter().flat_map(seats).flatten().collect();
            let players = self.accounts.players.players(&seated).await?;
            // One query brings the whole page up to date.
            self.games(due.items.iter().map(summary::Model::game_id).collect()).await?;
            // The player's row is used, since the roster knows nothing from before this node started.
            let gone_since = |player: Option<PlayerId>| {
                let player = player.filter(|&player| !self.cluster.roster.is_online(player))?;
                Some(Timestamp(players.get(&player)?.last_active_at))
            };
            let checks = due
                .items
                .iter()
                .map(|game| self.check(game.game_id(), BySeat(seats(game).map(gone_since))));
            let failure = join_all(checks).await.into_iter().find_map(Result::err);
            request.after = due.end;
            if !due.has_next {
                return failure.map_or(Ok(()), Err);
            }
        }
    }

    async fn check(&self, id: GameId, gone_since: BySeat<Option<Timestamp>>) -> Result<()> {
        let Some(stream) = self.log.open(id).await? else { return Ok(()) };
        self.append_due_events(&stream, gone_since).await?;
        self.notify_computer(id, &stream.state());
        Ok(())
    }

    /// Credits an outage to a clocked game now, so that whoever looks sees the right time.
    pub(super) async fn credit_outages(&self, stream: &Arc<Cached<Game>>) -> Result<()> {
        if stream.state().clock().is_none()
            || self.due_event(&stream.state(), BySeat::default()).await?.is_none()
        {
            return Ok(());
        }
        self.append_due_events(stream, BySeat::default()).await
    }

    /// Appends whatever time has caused in one game.
    async fn append_due_events(
        &self,
        stream: &Arc<Cached<Game>>,
        gone_since: BySeat<Option<Timestamp>>,
    ) -> Result<()> {
        let _guard = stream.lock.lock().await;
        loop {
            let game = stream.state();
            let Some((event, now)) = self.due_event(&game, gone_since).await? else {
                return Ok(());
            };
            self.try_append(stream, &game, vec![event], now, None).await?;
        }
    }

    async fn due_event(
        &self,
        game: &Game,
        gone_since: BySeat<Option<Timestamp>>,
    ) -> Result<Option<(Event, Timestamp)>> {
        let outages = self.cluster.outages().await?;
        let context = Context { outages: &outages, gone_since, ..Context::at(self.platform.now()) };
        Ok(game.due_event(&context).map(|event| (event, context.now)))
    }
}
