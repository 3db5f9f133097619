//! Following players.

use std::collections::HashMap;
use std::sync::Arc;

use async_graphql::{Context, Object};
use domain::{GameId, PlayerId};

use super::accounts::{Player, PlayerPayload};
use super::caller::ContextExt;
use super::fault::Result;
use super::games::Game;
use super::list::List;
use super::loaders::loader;
use super::moderation::PlayerInput;
use super::payloads::Payload;

#[derive(Default)]
pub struct FollowQueries;

#[Object]
impl FollowQueries {
    /// The players whom the viewer follows, at most 200. Those who are online come first.
    async fn following(&self, ctx: &Context<'_>) -> Result<List<Followed>> {
        let mut found = ctx.app().follows.with_games(ctx.player()?).await?;
        ctx.spend(20 * found.len())?;
        found.sort_by_cached_key(|(player, game)| {
            (!ctx.app().cluster.roster.is_online(*player), game.is_none())
        });
        Ok(found.into_iter().map(|(player, game)| Followed(player, game)).collect())
    }
}

#[derive(Default)]
pub struct FollowMutations;

#[Object]
impl FollowMutations {
    /// The other player is not told. A block between the two ends it.
    async fn follow_player(&self, ctx: &Context<'_>, input: PlayerInput) -> Result<PlayerPayload> {
        set(ctx, input, true).await
    }

    /// Stops following a player.
    async fn unfollow_player(
        &self,
        ctx: &Context<'_>,
        input: PlayerInput,
    ) -> Result<PlayerPayload> {
        set(ctx, input, false).await
    }
}

async fn set(ctx: &Context<'_>, input: PlayerInput, follows: bool) -> Result<PlayerPayload> {
    let follower = ctx.player()?;
    let result = async { ctx.app().follows.set(follower, input.id()?, follows).await };
    PlayerPayload::of(result.await, PlayerPayload::new)
}

pub struct Followed(PlayerId, Option<GameId>);

/// Someone whom the viewer follows.
#[Object]
impl Followed {
    /// Who it is.
    async fn player(&self) -> Player {
        self.0.into()
    }

    /// The newest public game that they are playing.
    async fn game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.1?).await
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FollowedBy(pub PlayerId);

loader!(FollowedBy => Arc<[PlayerId]>, |app, keys| {
    let mut found = HashMap::new();
    for key in keys {
        found.insert(key.clone(), app.follows.followed_by(key.0).await?.into());
    }
    found
});
