//! The lobby's updates. A node reads each change once, however many watch the lobby on it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use async_stream::stream;
use domain::{GameId, Millis, PlayerId, SECOND, Timestamp};
use futures_util::Stream;

use super::Lobby;
use crate::accounts::player;
use crate::games::FoldedGames;
use crate::platform::bus::Hint;
use crate::platform::error::Result;
use crate::platform::hub::Listener;
use crate::platform::limits;

/// A change is looked for this long after its time, since commits and nodes' clocks can lag.
const LOOK_BACK: Millis = 10 * SECOND;

#[derive(Default)]
pub struct LobbyUpdate {
    /// Updates may have been missed, so the lists need loading.
    pub is_reset: bool,
    pub games: FoldedGames,
    /// Who came or went.
    pub players: Vec<player::Model>,
    pub online_count: usize,
}

/// What the watchers already know.
pub struct Sent {
    hints: Listener<Hint, ()>,
    read_at: Timestamp,
    /// When each recently changed game changed, and who then sat in it.
    games: HashMap<GameId, (i64, String, [Option<i64>; 2])>,
    online: BTreeSet<PlayerId>,
}

impl Sent {
    pub fn new(hints: Listener<Hint, ()>) -> Self {
        Self { hints, read_at: Timestamp(0), games: HashMap::new(), online: BTreeSet::new() }
    }
}

impl Lobby {
    /// Starts with a reset.
    pub fn watch(&self) -> impl Stream<Item = Arc<LobbyUpdate>> + use<> {
        let (mut listener, roster) = (self.watchers.listen(()), self.roster.clone());
        let reset = move || {
            Arc::new(LobbyUpdate {
                is_reset: true,
                online_count: roster.online().len(),
                ..LobbyUpdate::default()
            })
        };
        stream! {
            yield reset();
            loop {
                yield listener.next().await.unwrap_or_else(&reset);
            }
        }
    }

    pub(super) async fn send_update(&self) -> Result<()> {
        let (mut sent, now) = (self.sent.lock().await, self.platform.now());
        let online = self.roster.online();
        if !self.watchers.has(&()) {
            (sent.read_at, sent.online) = (now, online);
            return Ok(());
        }
        let mut update = LobbyUpdate { online_count: online.len(), ..LobbyUpdate::default() };
        let came_or_went: Vec<_> = online.symmetric_difference(&sent.online).copied().collect();
        update.players =
            self.accounts.players.players(&came_or_went).await?.into_values().collect();

        let mut changed = Vec::new();
        if sent.hints.take_any() || now.since(sent.read_at) >= SECOND {
            let recent = self.games.summaries.games_changed_since(sent.read_at - LOOK_BACK).await?;
            let recent: HashMap<_, _> = recent
                .into_iter()
                .filter(|game| game.is_listed)
                .map(|game| {
                    (
                        game.game_id(),
                        (game.changed_at, game.status, [game.first_player, game.second_player]),
                    )
                })
                .collect();
            changed.extend(
                recent
                    .iter()
                    .filter(|&(id, state)| sent.games.get(id) != Some(state))
                    .map(|(&id, _)| id),
            );
            // Beyond a page of changes, loading the lists again is cheaper for everyone.
            update.is_reset = changed.len() > limits::PAGE as usize;
            if !update.is_reset {
                update.games = self.games.games(changed.clone()).await?;
            }
            (sent.read_at, sent.games) = (now, recent);
        }
        sent.online = online;
        if !changed.is_empty() || !came_or_went.is_empty() {
            self.watchers.send(&(), Arc::new(update));
        }
        Ok(())
    }
}
