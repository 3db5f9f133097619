//! The lobby, the featured game, and the viewer's own games.

mod prompts;
mod updates;

use super::execution::sharing::Shared;
pub use prompts::*;
use updates::LobbyUpdate;

use async_graphql::{Context, Object, SimpleObject, Subscription};
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::caller::ContextExt;
use super::fault::{Result, converted, nullable};
use super::games::Game;
use super::list::List;
use super::matchmaking::Seek;
use crate::accounts;
use crate::graphql::execution::planned::Planned;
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
    async fn lobby(
        &self,
        ctx: &Context<'_>,
    ) -> impl Stream<Item = Planned<Shared<LobbyUpdate>>> + use<> {
        let viewer = ctx.viewer();
        ctx.app().lobby.watch().map(move |update| Planned(updates::seen_by(update, viewer)))
    }

    /// The viewer's games, invitations and seek: now, and whenever they change.
    async fn agenda(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Planned<Agenda>>> + use<>> {
        Ok(converted(ctx.app().lobby.clone().watch_agenda(ctx.player_in(accounts::Scope::Read)?)))
    }

    /// All that a bot needs: each invitation, turn and offer that waits for the viewer, first those
    /// that wait now and then each new one. After a dropped connection just subscribe again, and
    /// whatever is still unanswered comes again.
    async fn prompts(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Planned<Prompt>>> + use<>> {
        Ok(converted(ctx.app().lobby.clone().watch_prompts(ctx.player_in(accounts::Scope::Read)?)))
    }

    /// The best public game in progress, and then each one that takes its place. Null while there
    /// is none. Follow its moves with `gameEvents`.
    async fn featured_game(
        &self,
        ctx: &Context<'_>,
    ) -> impl Stream<Item = Result<Planned<Option<Game>>>> + use<> {
        converted(ctx.app().lobby.clone().watch_featured_game().map_ok(|view| view.map(Game::from)))
    }
}

/// What is on the viewer's plate.
#[derive(SimpleObject)]
pub struct Agenda {
    /// The unfinished games that they sit in, or in which a seat that they left is kept for them, newest
    /// first. At most 100.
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
