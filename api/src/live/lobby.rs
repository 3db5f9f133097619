//! The lobby's news. A node reads each change once, however many watch the lobby on it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_stream::stream;
use domain::{GameId, Millis, PlayerId, SECOND, Timestamp};
use futures_util::Stream;

use super::hub::Hub;
use crate::app::App;
use crate::error::Result;
use crate::games::Folds;
use crate::store::entities::player;

/// A change is looked for this long after its time, since commits and nodes' clocks can lag.
const LOOK_BACK: Millis = 10 * SECOND;

#[derive(Default)]
pub struct LobbyNews {
    /// News may have been missed, so the lists need loading.
    pub is_reset: bool,
    pub games: Folds,
    /// Who came or went.
    pub players: Vec<player::Model>,
    pub online_count: usize,
}

#[derive(Default)]
pub struct Lobby {
    hub: Hub<(), Arc<LobbyNews>>,
    has_changed: AtomicBool,
    told: tokio::sync::Mutex<Told>,
}

/// What the watchers already know.
#[derive(Default)]
struct Told {
    read_at: Timestamp,
    /// When each recently changed game changed, and who then sat in it.
    games: HashMap<GameId, (i64, String, [Option<i64>; 2])>,
    online: BTreeSet<PlayerId>,
}

impl Lobby {
    pub(super) fn mark_changed(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }
}

impl App {
    /// Starts with a reset.
    pub fn watch_lobby(&self) -> impl Stream<Item = Arc<LobbyNews>> + use<> {
        let (mut listener, roster) = (self.lobby.hub.listen(()), self.roster.clone());
        let reset = move || {
            Arc::new(LobbyNews {
                is_reset: true,
                online_count: roster.online().len(),
                ..LobbyNews::default()
            })
        };
        stream! {
            yield reset();
            loop {
                yield listener.next().await.unwrap_or_else(&reset);
            }
        }
    }

    pub async fn poll_lobby(&self) -> Result<()> {
        let (mut told, now) = (self.lobby.told.lock().await, self.now());
        let online = self.roster.online();
        if !self.lobby.hub.has(&()) {
            (told.read_at, told.online) = (now, online);
            return Ok(());
        }
        let mut news = LobbyNews { online_count: online.len(), ..LobbyNews::default() };
        let came_or_went: Vec<_> = online.symmetric_difference(&told.online).copied().collect();
        news.players = self.store.players(&came_or_went).await?.into_values().collect();

        let mut changed = Vec::new();
        if self.lobby.has_changed.swap(false, Ordering::Relaxed)
            || now.since(told.read_at) >= SECOND
        {
            let recent = self.store.games_changed_since(told.read_at - LOOK_BACK).await?;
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
                    .filter(|&(id, state)| told.games.get(id) != Some(state))
                    .map(|(&id, _)| id),
            );
            // Beyond a page of changes, loading the lists again is cheaper for everyone.
            news.is_reset = changed.len() > crate::limits::PAGE as usize;
            if !news.is_reset {
                news.games = self.games(&changed).await?;
            }
            (told.read_at, told.games) = (now, recent);
        }
        told.online = online;
        if !changed.is_empty() || !came_or_went.is_empty() {
            self.lobby.hub.send(&(), Arc::new(news));
        }
        Ok(())
    }
}
