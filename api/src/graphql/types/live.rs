//! What the subscriptions other than a game's events deliver.

use async_graphql::{ComplexObject, Context, SimpleObject};
use futures_util::future::try_join_all;

use super::{DateTime, Game, List, Player, Seat, Seek};
use crate::competition;
use crate::games::GameView;
use crate::graphql::caller::Surroundings;
use crate::graphql::fault::Result;
use crate::graphql::loaders::Block;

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

impl From<competition::Agenda> for Agenda {
    fn from(agenda: competition::Agenda) -> Self {
        Self {
            games: agenda.games.into_iter().map(Into::into).collect(),
            invitations: agenda.invitations.into_iter().map(Into::into).collect(),
            seek: agenda.seek.and_then(Seek::new),
        }
    }
}

/// Who is at a game, and who should be.
#[derive(SimpleObject)]
pub struct GameAudience {
    /// How many follow its events without a seat.
    spectator_count: usize,
    /// The player who has dropped out of a live game while their own clock is running, if any.
    absences: Vec<Absence>,
}

impl From<crate::games::Audience> for GameAudience {
    fn from(audience: crate::games::Audience) -> Self {
        let absence = |it: domain::Absence| Absence {
            seat: it.seat.into(),
            claimable_at: DateTime(it.claimable_at),
        };
        Self {
            spectator_count: audience.spectators,
            absences: audience.absences.into_iter().map(absence).collect(),
        }
    }
}

/// A disconnected player's countdown.
#[derive(SimpleObject)]
pub struct Absence {
    /// Who is away.
    seat: Seat,
    /// From then on their opponent may `claimWin`.
    claimable_at: DateTime,
}
