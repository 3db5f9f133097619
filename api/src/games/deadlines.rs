//! Ends the games whose time is up. Deadlines are rows, so any node sweeps them and none are lost
//! with a process.

use std::sync::Arc;

use domain::{BySeat, Context, Event, Game, GameId, PlayerId, Timestamp};
use futures_util::future::join_all;

use super::tables::Table;
use crate::app::App;
use crate::error::Result;
use crate::paging::PageRequest;
use crate::store::entities::game;

impl App {
    /// Lets flags fall, and ends games that have stalled.
    pub async fn sweep_deadlines(self: &Arc<Self>) -> Result<()> {
        self.sweep(false).await
    }

    /// Ends the open games that nobody attends. An attended one stays due, so this runs less often.
    pub async fn sweep_open_games(self: &Arc<Self>) -> Result<()> {
        self.sweep(true).await
    }

    async fn sweep(self: &Arc<Self>, waiting: bool) -> Result<()> {
        // Its players are being disconnected, and get the time back from the next node to start.
        if self.cluster.is_stopping() {
            return Ok(());
        }
        let mut request = PageRequest { size: 200, after: None };
        loop {
            let due = self.store.games_due(self.now(), waiting, request).await?;
            let seats = |game: &game::Model| {
                [game.first_player, game.second_player].map(|id| id.map(PlayerId::from_bits))
            };
            let seated: Vec<_> = due.items.iter().flat_map(seats).flatten().collect();
            let players = self.store.players(&seated).await?;
            // One query brings the whole page up to date.
            self.games(&due.items.iter().map(game::Model::game_id).collect::<Vec<_>>()).await?;
            // The roster forgets with a restart, and the row does not.
            let gone_since = |player: Option<PlayerId>| {
                let player = player.filter(|&player| !self.roster.is_online(player))?;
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

    async fn check(
        self: &Arc<Self>,
        id: GameId,
        gone_since: BySeat<Option<Timestamp>>,
    ) -> Result<()> {
        let Some(table) = self.table(id).await? else { return Ok(()) };
        self.let_time_pass(&table, gone_since).await?;
        if table.game().awaits_computer() {
            self.prompt_computer(id);
        }
        Ok(())
    }

    /// Credits an outage to a clocked game now, so that whoever looks sees the right time.
    pub(super) async fn settle_clock(&self, table: &Arc<Table>) -> Result<()> {
        if table.game().clock().is_none()
            || self.due_event(&table.game(), BySeat::default()).await?.is_none()
        {
            return Ok(());
        }
        self.let_time_pass(table, BySeat::default()).await
    }

    /// Appends whatever time has caused in one game.
    async fn let_time_pass(
        &self,
        table: &Arc<Table>,
        gone_since: BySeat<Option<Timestamp>>,
    ) -> Result<()> {
        let _turn = table.turn.lock().await;
        loop {
            let game = table.game();
            let Some((event, now)) = self.due_event(&game, gone_since).await? else {
                return Ok(());
            };
            self.try_append(table, &game, vec![event], now, None).await?;
        }
    }

    async fn due_event(
        &self,
        game: &Game,
        gone_since: BySeat<Option<Timestamp>>,
    ) -> Result<Option<(Event, Timestamp)>> {
        let outages = self.outages().await?;
        let context = Context { outages: &outages, gone_since, ..Context::at(self.now()) };
        Ok(game.due_event(&context).map(|event| (event, context.now)))
    }
}
