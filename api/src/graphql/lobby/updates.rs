//! The lobby's updates, which are the same for all but the few whom a game in them concerns.

use std::sync::Arc;

use async_graphql::SimpleObject;
use domain::PlayerId;

use crate::graphql::accounts::Player;
use crate::graphql::execution::sharing::Shared;
use crate::graphql::games::Game;
use crate::graphql::list::List;
use crate::lobby;

/// What has changed in the lobby.
#[derive(SimpleObject)]
pub struct LobbyUpdate {
    /// True for the first update, and after any were missed: query `games` and `players` now.
    is_reset: bool,
    /// The players who came online or went offline.
    players: List<Player>,
    /// How many players are online.
    online_count: usize,
    /// The public games that were created, gained or lost a player, or ended. Left out are the
    /// unfinished games of players whom the viewer has blocked.
    games: List<Game>,
}

pub fn seen_by(update: Arc<lobby::Update>, viewer: Option<PlayerId>) -> Shared<LobbyUpdate> {
    let is_public = !viewer.is_some_and(|viewer| update.concerns(viewer));
    let renderings = is_public.then(|| update.renderings.clone());
    let make = move |for_public: bool| LobbyUpdate {
        is_reset: update.is_reset,
        games: update
            .games_for(viewer.filter(|_| !for_public))
            .into_iter()
            .map(Into::into)
            .collect(),
        players: update.players.iter().cloned().map(Into::into).collect(),
        online_count: update.online_count,
    };
    Shared { renderings, make: Box::new(make) }
}
