//! A line of the standings, and a player's final placings.

use async_graphql::{Context, ID, Object, SimpleObject};
use domain::PlayerId;
use domain::tournament::{Attendance, Pairing, Standing, Status};

use super::Tournament;
use crate::graphql::accounts::Player;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;
use crate::graphql::paging::connections;
use crate::platform::limits;
use crate::platform::paging::{PageRequest, page_size};
use crate::tournaments::{Snapshot, TournamentFilter};

pub struct Entrant {
    tournament: Snapshot,
    line: Standing,
}

impl Entrant {
    pub fn new(tournament: &Snapshot, line: &Standing) -> Self {
        Self { tournament: tournament.clone(), line: line.clone() }
    }

    fn attendance(&self) -> Option<Attendance> {
        self.tournament.state.entrant(self.line.player).map(|it| it.attendance)
    }
}

/// A player's line in a tournament's standings.
#[Object]
impl Entrant {
    /// Whose line it is.
    async fn player(&self) -> Player {
        self.line.player.into()
    }

    /// From 1. Entrants level on points and on every tie-break share a rank.
    async fn rank(&self) -> u32 {
        self.line.rank
    }

    /// A win is 1 and a draw 0.5. A bye in a Swiss is worth a won pairing, and in a round robin
    /// nothing.
    async fn points(&self) -> f64 {
        self.line.points.into()
    }

    /// Swiss: Buchholz, then Sonneborn-Berger. Round robin: Sonneborn-Berger, then wins. Arena: wins.
    async fn tie_breaks(&self) -> Vec<f64> {
        self.line.tie_breaks.iter().map(|&it| it.into()).collect()
    }

    /// Whether they have left, or were removed.
    async fn has_withdrawn(&self) -> bool {
        self.attendance() == Some(Attendance::Withdrawn)
    }

    /// Whether they missed a game of an arena, and have not joined again since.
    async fn is_paused(&self) -> bool {
        self.attendance() == Some(Attendance::Paused)
    }

    /// Whether they have a socket open.
    async fn is_present(&self, ctx: &Context<'_>) -> bool {
        ctx.app().cluster.roster.is_online(self.line.player)
    }

    /// Their latest pairings, oldest first.
    async fn results(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. At most 100.", default = 30)] last: i32,
    ) -> Result<List<EntrantResult>> {
        let (player, last) = (self.line.player, page_size(last, limits::PAGE)? as usize);
        let latest: Vec<_> = self.tournament.state.history(player).take(last).collect();
        ctx.spend(latest.len())?;
        Ok(latest.into_iter().rev().map(|pairing| EntrantResult::new(pairing, player)).collect())
    }
}

/// A pairing, from one entrant's side.
#[derive(SimpleObject)]
pub struct EntrantResult {
    /// Null in an arena.
    round: Option<i32>,
    /// Null for a bye.
    opponent: Option<Player>,
    /// What the entrant has scored in it so far.
    points: f64,
    /// Those begun so far.
    games: Vec<EntrantGame>,
}

impl EntrantResult {
    fn new(pairing: &Pairing, player: PlayerId) -> Self {
        let games = pairing.games.iter().map(|game| EntrantGame {
            id: game.id.into(),
            points: game.points(player).map(Into::into),
        });
        Self {
            round: pairing.round,
            opponent: pairing.opponent_of(player).map(Into::into),
            points: pairing.points(player).into(),
            games: games.collect(),
        }
    }
}

/// One game of a pairing, from one entrant's side.
#[derive(SimpleObject)]
pub struct EntrantGame {
    /// The game.
    id: ID,
    /// Null while it is played, and if it outlasted the tournament.
    points: Option<f64>,
}

/// Where a player finished in a tournament.
#[derive(SimpleObject)]
pub struct Placing {
    /// The tournament.
    tournament: Tournament,
    /// From 1.
    rank: u32,
    /// As in its standings.
    points: f64,
}

impl Placing {
    pub async fn of(
        ctx: &Context<'_>,
        player: PlayerId,
        request: PageRequest,
    ) -> Result<PlacingConnection> {
        let tournaments = &ctx.app().tournaments;
        let filter = TournamentFilter { status: Some(Status::Finished), entrant: Some(player) };
        let page = tournaments.find(filter, ctx.viewer(), request).await?;
        let placing = |it: &Snapshot| {
            let standings = tournaments.standings(it);
            let line = standings.of(player)?;
            Some(Self {
                tournament: it.clone().into(),
                rank: line.rank,
                points: line.points.into(),
            })
        };
        Ok(page.with_items(page.items.iter().filter_map(placing).collect()).into())
    }
}

connections! {
    /// A page of a tournament's standings.
    EntrantConnection of Entrant;
    /// A page of a player's placings.
    PlacingConnection of Placing;
}
