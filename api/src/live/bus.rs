//! Hints that something has changed, on this node and between nodes.
//!
//! A hint carries no data and may be lost. Whoever acts on one reads the database, and does so
//! now and then without one too.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use domain::{GameId, PlayerId, Version};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::hub::Hub;
use crate::app::App;
use crate::community::Room;

/// Keeps a notification under PostgreSQL's limit of 8,000 bytes.
const HINTS_PER_NOTIFY: usize = 150;
const OUTBOX: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hint {
    Game(GameId, Version),
    /// One of the player's games, invitations or seeks has changed.
    Player(PlayerId),
    Room(Room),
    Lobby,
}

#[derive(Default)]
pub struct Bus {
    pub players: Hub<PlayerId, ()>,
    pub rooms: Hub<Room, ()>,
    outbox: Mutex<HashSet<Hint>>,
    has_mail: Notify,
}

impl App {
    /// Tells this node and the others. Call it after the commit.
    pub fn hint(&self, hint: Hint) {
        self.hear(hint);
        if self.cluster.has_peers() && self.store.is_postgres() {
            let mut outbox = self.bus.outbox.lock();
            if outbox.len() < OUTBOX {
                outbox.insert(hint);
            }
            self.bus.has_mail.notify_one();
        }
    }

    fn hear(&self, hint: Hint) {
        match hint {
            Hint::Player(player) => self.bus.players.send(&player, ()),
            Hint::Room(room) => self.bus.rooms.send(&room, ()),
            Hint::Lobby => self.lobby.mark_changed(),
            // A game's watchers hear from the table that folds its events.
            Hint::Game(..) => {}
        }
    }

    /// Sends whatever has gathered in the outbox, for good.
    pub async fn send_hints(self: Arc<Self>) {
        loop {
            self.bus.has_mail.notified().await;
            let hints: Vec<_> = self.bus.outbox.lock().drain().collect();
            for hints in hints.chunks(HINTS_PER_NOTIFY) {
                let payload = serde_json::json!([self.cluster.node_id, hints]).to_string();
                if let Err(error) = self.store.notify(payload).await {
                    tracing::debug!("hints were lost: {error}");
                }
            }
        }
    }

    /// Listens to the other nodes for good. Polling covers the time between two connections.
    pub async fn receive_hints(self: Arc<Self>) {
        while self.store.is_postgres() {
            if let Err(error) = self.receive_until_disconnected().await {
                tracing::debug!("not listening for hints: {error}");
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    async fn receive_until_disconnected(&self) -> anyhow::Result<()> {
        let mut listener = self.store.listen().await?;
        while let Some(notification) = listener.try_recv().await? {
            // A newer release may send hints that this one does not know.
            let Ok((node, hints)) =
                serde_json::from_str::<(i64, Vec<Hint>)>(notification.payload())
            else {
                continue;
            };
            if node != self.cluster.node_id {
                hints.iter().for_each(|&hint| self.hear(hint));
                let heads = hints.iter().filter_map(|hint| match *hint {
                    Hint::Game(id, version) => Some((id, version)),
                    _ => None,
                });
                self.follow_hints(heads).await?;
            }
        }
        Ok(())
    }
}
