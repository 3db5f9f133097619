//! The lobby's updates, which are the same for all but the few whom a game in them concerns.

use std::borrow::Cow;
use std::sync::Arc;

use async_graphql::parser::types::Field;
use async_graphql::registry::Registry;
use async_graphql::{
    ContextSelectionSet, OutputType, Positioned, ServerResult, SimpleObject, Value,
};
use domain::PlayerId;

use crate::graphql::accounts::Player;
use crate::graphql::execution::sharing::shared;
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

/// A [`LobbyUpdate`] in a subscription.
pub struct SharedUpdate {
    pub update: Arc<lobby::Update>,
    pub viewer: Option<PlayerId>,
}

impl SharedUpdate {
    fn seen_by(&self, viewer: Option<PlayerId>) -> LobbyUpdate {
        LobbyUpdate {
            is_reset: self.update.is_reset,
            games: self.update.games_for(viewer).into_iter().map(Into::into).collect(),
            players: self.update.players.iter().cloned().map(Into::into).collect(),
            online_count: self.update.online_count,
        }
    }
}

impl OutputType for SharedUpdate {
    fn type_name() -> Cow<'static, str> {
        LobbyUpdate::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        LobbyUpdate::create_type_info(registry)
    }

    async fn resolve(
        &self,
        ctx: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        if !self.viewer.is_some_and(|viewer| self.update.concerns(viewer))
            && let Some(json) =
                shared(&self.update.renderings, || self.seen_by(None), ctx, field).await
        {
            return Ok(json);
        }
        Box::pin(async { OutputType::resolve(&self.seen_by(self.viewer), ctx, field).await }).await
    }
}
