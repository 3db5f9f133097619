//! Two entrants who meet.

use async_graphql::{Context, Object, SimpleObject};
use domain::GameId;
use domain::tournament::Tournament;
use futures_util::future::join_all;

use crate::graphql::accounts::Player;
use crate::graphql::fault::Result;
use crate::graphql::games::Game;
use crate::graphql::list::List;
use crate::graphql::paging::connections;

pub struct Pairing {
    pairing: domain::tournament::Pairing,
    is_complete: bool,
}

impl Pairing {
    pub fn new(tournament: &Tournament, pairing: &domain::tournament::Pairing) -> Self {
        Self { pairing: pairing.clone(), is_complete: tournament.is_complete(pairing) }
    }
}

/// Two entrants and their games, or one entrant with a bye.
#[Object]
impl Pairing {
    /// Null in an arena.
    async fn round(&self) -> Option<i32> {
        self.pairing.round
    }

    /// Has the first seat in the pairing's first game.
    async fn first(&self) -> Player {
        self.pairing.first.into()
    }

    /// Null for a bye.
    async fn second(&self) -> Option<Player> {
        self.pairing.second.map(Into::into)
    }

    /// Those begun so far.
    async fn games(&self, ctx: &Context<'_>) -> Result<List<Game>> {
        load_games(ctx, self.pairing.games.iter().map(|game| game.id).collect()).await
    }

    /// What `first` has scored in it so far.
    async fn first_points(&self) -> f64 {
        self.pairing.points(self.pairing.first).into()
    }

    /// What `second` has scored in it so far. Null for a bye.
    async fn second_points(&self) -> Option<f64> {
        self.pairing.second.map(|player| self.pairing.points(player).into())
    }

    /// Whether all its games have been scored.
    async fn is_finished(&self) -> bool {
        self.is_complete
    }

    /// Whether someone made no first move in one of its games.
    async fn has_forfeit(&self) -> bool {
        self.pairing.has_forfeit()
    }
}

connections! {
    /// A page of pairings.
    PairingConnection of Pairing;
}

pub async fn load_games(ctx: &Context<'_>, ids: Vec<GameId>) -> Result<List<Game>> {
    join_all(ids.into_iter().map(|id| Game::load(ctx, id))).await.into_iter().flatten().collect()
}
