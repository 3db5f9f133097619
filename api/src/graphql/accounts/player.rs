//! A player.

use async_graphql::{Context, ID, Object, SimpleObject};
use domain::PlayerId;
use tokio::sync::OnceCell;

use crate::accounts::player;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::{Result, nullable};
use crate::graphql::follows::FollowedBy;
use crate::graphql::games::{GameConnection, GameFilter, GameOrder, Preset};
use crate::graphql::list::List;
use crate::graphql::loaders::{each, loader};
use crate::graphql::paging::{connections, page};
use crate::graphql::ratings::{Rating, RatingPoint, StandingOf};
use crate::graphql::scalars::DateTime;
use crate::graphql::statistics::{Progress, Record, RecordOf};
use crate::graphql::tournaments::{Placing, PlacingConnection};
use crate::platform::error::Error;
use crate::platform::limits;
use crate::platform::paging::page_size;
use crate::statistics::Scope;

/// The row is read only if a field needs it.
pub struct Player {
    id: PlayerId,
    row: OnceCell<Box<player::Model>>,
}

impl From<PlayerId> for Player {
    fn from(id: PlayerId) -> Self {
        Self { id, row: OnceCell::new() }
    }
}

impl From<player::Model> for Player {
    fn from(row: player::Model) -> Self {
        Self { id: row.player_id(), row: Box::new(row).into() }
    }
}

impl Player {
    pub fn from_bits(id: i64) -> Self {
        PlayerId::from_bits(id).into()
    }

    async fn row(&self, ctx: &Context<'_>) -> Result<&player::Model, Error> {
        let load = async || {
            let row = ctx.loaders().load(self.id).await?;
            row.map(Box::new).ok_or(Error::Unavailable("a player's row is missing"))
        };
        Ok(self.row.get_or_try_init(load).await?)
    }
}

/// Someone who plays here: a guest, or a player who has signed up.
#[Object]
impl Player {
    /// Stays the same through sign-up, a new name, and deletion.
    async fn id(&self) -> ID {
        self.id.into()
    }

    /// A placeholder once the account is deleted.
    async fn username(&self, ctx: &Context<'_>) -> Result<&str> {
        Ok(self.row(ctx).await?.name.as_deref().unwrap_or("[deleted]"))
    }

    /// Whether they play without a password.
    async fn is_guest(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_guest)
    }

    /// Whether somebody's program plays on this account. False for the server's own computer.
    async fn is_bot(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_bot)
    }

    /// The level, if this player is the computer.
    async fn computer_level(&self) -> Option<u8> {
        domain::Computer::level_of(self.id)
    }

    /// Whether the account has been erased.
    async fn is_deleted(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_deleted())
    }

    /// Whether they have a socket open, on any node.
    async fn is_online(&self, ctx: &Context<'_>) -> bool {
        ctx.app().cluster.roster.is_online(self.id)
    }

    /// When they first came, as a guest or by signing up.
    async fn created_at(&self, ctx: &Context<'_>) -> Result<DateTime> {
        Ok(self.row(ctx).await?.created_at.into())
    }

    /// When they last made a request or had a socket open, to within a minute.
    async fn last_active_at(&self, ctx: &Context<'_>) -> Result<DateTime> {
        Ok(self.row(ctx).await?.last_active_at.into())
    }

    /// The path of a square picture on this server: their upload, or one generated for them.
    async fn avatar_url(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(match self.row(ctx).await?.avatar_version {
            Some(version) => format!("/avatars/{}.png?v={version}", self.id),
            None => format!("/avatars/{}.svg", self.id),
        })
    }

    /// Their present rating. 1500 and provisional before their first rated game.
    async fn rating(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Each preset is rated apart.")] preset: Preset,
    ) -> Result<Rating> {
        Ok(ctx.loaders().load(StandingOf(self.id, preset.into())).await?.into())
    }

    /// Their rating after each of their latest rated games, oldest first.
    async fn rating_history(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Each preset is rated apart.")] preset: Preset,
        #[graphql(desc = "How many games. At most 1,000.", default = 200)] last: i32,
    ) -> Result<List<RatingPoint>> {
        let count = page_size(last, limits::EVENT_PAGE)?;
        // This takes a query of its own, so the budget keeps it out of long lists.
        ctx.spend(limits::REPLY_ITEMS / 50)?;
        let entries = ctx
            .app()
            .ratings
            .table
            .rating_history(self.id, preset.into(), Some(count as u64))
            .await?;
        Ok(entries.into_iter().rev().map(Into::into).collect())
    }

    /// How their finished games ended. Aborted and private games are left out.
    async fn record(
        &self,
        ctx: &Context<'_>,
        #[graphql(
            desc = "Only in this preset, where a game counts for whoever had the seat at its end."
        )]
        preset: Option<Preset>,
    ) -> Result<Record> {
        Ok(ctx
            .loaders()
            .load(RecordOf(self.id, preset.map_or(Scope::All, |it| Scope::Preset(it.into()))))
            .await?
            .unwrap_or_default()
            .into())
    }

    /// Their games that the viewer would find in a list.
    async fn games(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Which of them.")] filter: Option<GameFilter>,
        #[graphql(desc = "In what order.", default_with = "GameOrder::Newest")] order_by: GameOrder,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<GameConnection> {
        // Whatever the size of the page, this takes queries of its own.
        ctx.spend(200)?;
        let mut filter = filter.unwrap_or_default();
        filter.player_id = Some(self.id.into());
        GameConnection::find(ctx, filter, order_by, page(ctx, first, after)?).await
    }

    /// The points and the level that their record has earned.
    async fn progress(&self, ctx: &Context<'_>) -> Result<Progress> {
        Ok(ctx.loaders().load(RecordOf(self.id, Scope::All)).await?.unwrap_or_default().into())
    }

    /// Their finished tournaments that the viewer would find in a list, newest first.
    async fn placings(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<PlacingConnection> {
        Placing::of(ctx, self.id, page(ctx, first, after)?).await
    }

    /// Whether they can read reports, delete messages, and mute or ban.
    async fn is_moderator(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_moderator)
    }

    /// Whether they run the site.
    async fn is_administrator(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_admin)
    }

    /// False for a visitor.
    async fn viewer_is_following(&self, ctx: &Context<'_>) -> Result<bool> {
        let Some(viewer) = ctx.viewer() else { return Ok(false) };
        Ok(ctx.loaders().load(FollowedBy(viewer)).await?.is_some_and(|it| it.contains(&self.id)))
    }

    /// The viewer's wins, draws and losses against them. Null for a visitor, and for the viewer.
    async fn viewer_score(&self, ctx: &Context<'_>) -> Option<Result<Record>> {
        let viewer = ctx.viewer().filter(|&viewer| viewer != self.id)?;
        nullable(
            async {
                ctx.spend(200)?;
                ctx.app().statistics.head_to_head(viewer, self.id).await.map(Some)
            }
            .await,
        )
    }

    /// Whether a moderator has shut them out.
    async fn is_banned(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.is_banned)
    }

    /// Whether a moderator has silenced them in chat for now.
    async fn is_muted(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.row(ctx).await?.muted_until.is_some_and(|until| until > ctx.app().platform.now().0))
    }

    /// Whether the viewer has blocked them.
    async fn viewer_has_blocked(&self, ctx: &Context<'_>) -> Result<bool> {
        let Some(viewer) = ctx.viewer() else { return Ok(false) };
        Ok(ctx.loaders().load(Block(viewer, self.id)).await?.is_some())
    }
}

connections! {
    /// A page of players.
    PlayerConnection of Player;
}

loader!(PlayerId => player::Model, |app, ids| app.accounts.players.players(ids).await?);

/// The first player has blocked the second.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Block(pub PlayerId, pub PlayerId);

loader!(Block => (), |app, keys| {
    let blocks = app.accounts.blocks.blocks_by(&each(keys, |key| key.0)).await?;
    blocks.into_iter().map(|(blocker, blocked)| (Block(blocker, blocked), ())).collect()
});
