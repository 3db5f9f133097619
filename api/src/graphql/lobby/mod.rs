//! The lobby, the featured game, and the viewer's own games.

mod prompts;

pub use prompts::*;

use async_graphql::{ComplexObject, Context, Object, SimpleObject, Subscription};
use futures_util::future::try_join_all;
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::accounts::{Block, Player};
use super::caller::ContextExt;
use super::fault::{Result, converted, nullable};
use super::games::Game;
use super::list::List;
use super::matchmaking::Seek;
use crate::accounts;
use crate::games::GameView;
use crate::lobby;

#[derive(Default)]
pub struct LobbyQueries;

#[Object]
impl LobbyQueries {
    /// The viewer's games, invitations and seek. Null when nobody is signed in.
    async fn agenda(&self, ctx: &Context<'_>) -> Option<Result<Agenda>> {
        nullable(ctx.app().lobby.agenda(ctx.viewer()?).await.map(Some))
    }

    /// The best public game in progress, by its players' ratings. Null when there is none.
    async fn featured_game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        nullable(ctx.app().lobby.featured_game().await)
    }
}

#[derive(Default)]
pub struct LobbySubscriptions;

#[Subscription]
impl LobbySubscriptions {
    /// Changes to the public games and to who is online.
    async fn lobby(&self, ctx: &Context<'_>) -> impl Stream<Item = LobbyUpdate> + use<> {
        let viewer = ctx.viewer();
        ctx.app().lobby.watch().map(move |update| LobbyUpdate {
            is_reset: update.is_reset,
            games: update.games.views(viewer),
            players: update.players.iter().cloned().map(Into::into).collect(),
            online_count: update.online_count,
        })
    }

    /// The viewer's games, invitations and seek: now, and whenever they change.
    async fn agenda(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Agenda>> + use<>> {
        Ok(converted(ctx.app().lobby.clone().watch_agenda(ctx.player_in(accounts::Scope::Read)?)))
    }

    /// All that a bot needs: each invitation, turn and offer that waits for the viewer, first those
    /// that wait now and then each new one. After a dropped connection just subscribe again, and
    /// whatever is still unanswered comes again.
    async fn prompts(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Prompt>> + use<>> {
        Ok(converted(ctx.app().lobby.clone().watch_prompts(ctx.player_in(accounts::Scope::Read)?)))
    }

    /// The best public game in progress, and then each one that takes its place. Null while there
    /// is none. Follow its moves with `gameEvents`.
    async fn featured_game(
        &self,
        ctx: &Context<'_>,
    ) -> impl Stream<Item = Result<Option<Game>>> + use<> {
        converted(ctx.app().lobby.clone().watch_featured_game().map_ok(|view| view.map(Game::from)))
    }
}

/// What has changed in the lobby.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct LobbyUpdate {
    /// True for the first update, and after any were missed: query `games` and `players` now.
    pub is_reset: bool,
    #[graphql(skip)]
    pub games: Vec<GameView>,
    /// The players who came online or went offline.
    pub players: List<Player>,
    /// How many players are online.
    pub online_count: usize,
}

#[ComplexObject]
impl LobbyUpdate {
    /// The public games that were created, gained or lost a player, or ended. Left out are the
    /// unfinished games of players whom the viewer has blocked.
    async fn games(&self, ctx: &Context<'_>) -> Result<List<Game>> {
        let shown = async |view: &GameView| {
            let viewer = view
                .viewer
                .filter(|&it| view.game.outcome().is_none() && view.game.seat_of(it).is_none());
            let blocks = viewer
                .into_iter()
                .flat_map(|it| view.game.players().map(move |player| Block(it, player)));
            let blocks =
                try_join_all(blocks.map(|block| ctx.loaders().load(block)).collect::<Vec<_>>())
                    .await;
            blocks
                .map(|blocks| blocks.iter().all(Option::is_none).then(|| Game::from(view.clone())))
        };
        Ok(try_join_all(self.games.iter().map(shown).collect::<Vec<_>>())
            .await?
            .into_iter()
            .flatten()
            .collect())
    }
}

/// What is on the viewer's plate.
#[derive(SimpleObject)]
pub struct Agenda {
    /// The unfinished games that they sit in, newest first. At most 100.
    games: List<Game>,
    /// The newest 100 games that they are invited to. `joinGame` accepts, and `declineInvitation` declines.
    invitations: List<Game>,
    /// Their place in the queue for quick pairing.
    seek: Option<Seek>,
}

impl From<lobby::Agenda> for Agenda {
    fn from(agenda: lobby::Agenda) -> Self {
        Self {
            games: agenda.games.into_iter().map(Into::into).collect(),
            invitations: agenda.invitations.into_iter().map(Into::into).collect(),
            seek: agenda.seek.and_then(Seek::new),
        }
    }
}
