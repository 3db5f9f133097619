//! Tells the other nodes at once that a player has opened their game. By heartbeats alone, a move in
//! the first second would notify someone who is looking at it.

use std::sync::Arc;

use domain::{GameId, PlayerId};
use tokio::sync::broadcast::error::RecvError;

use super::Roster;
use crate::platform::bus::{Bus, Hint, News};

const TOPIC: &str = "arrival";

pub fn announce(bus: &Bus, game: GameId, player: PlayerId) {
    if bus.has_peers() {
        bus.send_with(Hint::new(TOPIC, game.bits()), serde_json::value::to_raw_value(&player).ok());
    }
}

pub(super) async fn note_all(bus: Arc<Bus>, roster: Roster) {
    let mut from_peers = bus.listen_to_peers();
    loop {
        let news = match from_peers.recv().await {
            Ok(news) => news,
            Err(RecvError::Lagged(_)) => continue,
            Err(RecvError::Closed) => return,
        };
        for News(Hint(_, game), player) in news.iter().filter(|it| it.0.0 == TOPIC) {
            if let Some(player) = player.as_ref().and_then(|it| serde_json::from_str(it.get()).ok())
            {
                roster.note_arrival(GameId::from_bits(*game), player);
            }
        }
    }
}
