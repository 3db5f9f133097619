//! A tournament.

use async_graphql::{Context, ID, Object, SimpleObject};
use domain::tournament::{Command, Format};
use domain::{PlayerId, TournamentId};

use super::entrant::{Entrant, EntrantConnection};
use super::inputs::{Admission, TournamentFormat, TournamentStatus};
use super::pairing::{Pairing, PairingConnection, load_games};
use crate::graphql::accounts::Player;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::games::{Game, Preset, TimeControl};
use crate::graphql::list::List;
use crate::graphql::loaders::loader;
use crate::graphql::paging::{connections, page};
use crate::graphql::scalars::DateTime;
use crate::platform::paging::{Cursor, Page, PageRequest};
use crate::tournaments::Snapshot;

pub struct Tournament(pub Snapshot);

impl From<Snapshot> for Tournament {
    fn from(snapshot: Snapshot) -> Self {
        Self(snapshot)
    }
}

impl Tournament {
    /// A tournament that another object refers to.
    pub async fn load(ctx: &Context<'_>, id: TournamentId) -> Option<Result<Self>> {
        Some(ctx.loaders().load(id).await.transpose()?.map(Self).map_err(Into::into))
    }

    pub fn rank_of(&self, ctx: &Context<'_>, player: PlayerId) -> Option<u32> {
        Some(ctx.app().tournaments.standings(&self.0).of(player)?.rank)
    }

    fn settings(&self) -> &domain::tournament::Settings {
        self.0.state.settings()
    }
}

loader!(TournamentId => Snapshot, |app, ids| {
    app.tournaments.tournaments(ids).await?.into_iter().map(|it| (it.id, it)).collect()
});

/// An arena, a Swiss or a round robin, at one moment.
#[Object]
impl Tournament {
    /// Its page is `/tournament/ID`.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// "Tournament" once the organiser's account is deleted.
    async fn name(&self) -> &str {
        &self.settings().name
    }

    /// How entrants are paired.
    async fn format(&self) -> TournamentFormat {
        self.settings().format.into()
    }

    /// Where it is in its life.
    async fn status(&self) -> TournamentStatus {
        self.0.state.status().into()
    }

    /// The game.
    async fn preset(&self) -> Preset {
        self.settings().preset.into()
    }

    /// The clock of each game.
    async fn time_control(&self) -> TimeControl {
        self.settings().time_control.into()
    }

    /// Whether its games move ratings.
    async fn rated(&self) -> bool {
        self.settings().rated
    }

    /// Whether everyone finds it in lists.
    async fn is_listed(&self) -> bool {
        self.settings().is_listed
    }

    /// Who may enter.
    async fn admission(&self) -> Admission {
        self.settings().admission.into()
    }

    /// Who created it.
    async fn organiser(&self) -> Player {
        self.settings().organiser.into()
    }

    /// Without those who left before the start.
    async fn entrant_count(&self) -> usize {
        self.0.state.entrants().len()
    }

    /// How many are planned. Null in an arena.
    async fn rounds(&self) -> Option<i32> {
        self.0.state.rounds()
    }

    /// From 1. Null before the start, and in an arena.
    async fn current_round(&self) -> Option<i32> {
        self.0.state.current_round()
    }

    /// How long an arena lasts.
    async fn duration_seconds(&self) -> Option<i32> {
        let Format::Arena { seconds } = self.settings().format else { return None };
        Some(seconds)
    }

    /// 1, or 2 with the seats swapped.
    async fn games_per_pairing(&self) -> i32 {
        self.settings().games_per_pairing
    }

    /// When it started, or is set to. Null while it waits for its organiser.
    async fn starts_at(&self) -> Option<DateTime> {
        self.0.state.started_at().or(self.settings().starts_at).map(DateTime)
    }

    /// When a running arena's time is up. An outage moves it.
    async fn ends_at(&self) -> Option<DateTime> {
        self.0.state.ends_at().map(DateTime)
    }

    /// When the break between two rounds ends. Null during a round.
    async fn next_round_at(&self) -> Option<DateTime> {
        self.0.state.next_round_at().map(DateTime)
    }

    /// When it finished or was cancelled.
    async fn finished_at(&self) -> Option<DateTime> {
        self.0.state.finished_at().map(DateTime)
    }

    /// Best first.
    async fn standings(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
        #[graphql(desc = "How many more places to skip.", default = 0)] offset: u32,
    ) -> Result<EntrantConnection> {
        let (request, standings) =
            (page(ctx, first, after)?, ctx.app().tournaments.standings(&self.0));
        let lines = standings.lines().iter().enumerate().skip(start(request)).skip(offset as usize);
        Ok(page_of(request, lines.map(|(place, line)| (place, Entrant::new(&self.0, line)))).into())
    }

    /// Oldest first. Of all rounds when `round` is left out.
    async fn pairings(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "From 1.")] round: Option<i32>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<PairingConnection> {
        let (request, state) = (page(ctx, first, after)?, &self.0.state);
        let from = start(request).max(round.map_or(0, |round| state.first_pairing_of(round)));
        let pairings =
            state.pairings_from(from).take_while(|(_, it)| round.is_none() || it.round == round);
        Ok(page_of(request, pairings.map(|(number, it)| (number, Pairing::new(state, it)))).into())
    }

    /// The games in progress, those of the leaders first.
    async fn live_games(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
    ) -> Result<List<Game>> {
        let (size, standings) =
            (page(ctx, first, None)?.size, ctx.app().tournaments.standings(&self.0));
        let mut seen = std::collections::HashSet::new();
        let games = standings.lines().iter().filter_map(|line| self.0.state.game_of(line.player));
        load_games(ctx, games.filter(|&game| seen.insert(game)).take(size).collect()).await
    }

    /// How many games are in progress.
    async fn live_game_count(&self) -> usize {
        self.0.state.live_games().count()
    }

    /// The game that the viewer should be playing now.
    async fn viewer_game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.0.state.game_of(ctx.viewer()?)?).await
    }

    /// The viewer's line of the standings.
    async fn viewer_entrant(&self, ctx: &Context<'_>) -> Option<Entrant> {
        let viewer = ctx.viewer()?;
        Some(Entrant::new(&self.0, ctx.app().tournaments.standings(&self.0).of(viewer)?))
    }

    /// Whether `joinTournament` would enter the viewer, or bring them back. A visitor is taken for
    /// a guest.
    async fn viewer_can_join(&self, ctx: &Context<'_>) -> Result<bool> {
        let applicant = match ctx.viewer() {
            Some(viewer) if self.0.state.entrant(viewer).is_some_and(|it| it.is_active()) => {
                return Ok(false);
            }
            Some(viewer) => ctx.app().tournaments.applicant(viewer).await?,
            None => domain::tournament::Applicant {
                player: PlayerId::from_bits(0),
                is_guest: true,
                is_bot: false,
            },
        };
        Ok(self.0.state.decide(Command::Join(applicant)).is_ok())
    }

    /// The paths of its files.
    async fn downloads(&self) -> TournamentDownloads {
        let path = |file| format!("/export/tournaments/{}/{file}", self.0.id);
        let [standings, pairings, games] = ["standings.csv", "pairings.csv", "games.txt"].map(path);
        TournamentDownloads { standings, pairings, games }
    }
}

/// Paths on this server.
#[derive(SimpleObject)]
pub struct TournamentDownloads {
    /// The standings, as CSV.
    standings: String,
    /// Every pairing, as CSV.
    pairings: String,
    /// Every game, as move text.
    games: String,
}

connections! {
    /// A page of tournaments.
    TournamentConnection of Tournament;
}

/// These lists are in memory, so a cursor is the number of the last item that was sent.
fn start(request: PageRequest) -> usize {
    request.after.map_or(0, |Cursor(last, _)| (last as usize).saturating_add(1))
}

fn page_of<T>(request: PageRequest, items: impl Iterator<Item = (usize, T)>) -> Page<T> {
    let page = request.page(items.take(request.size + 1).collect(), |it| Cursor(it.0 as i64, 0));
    Page {
        end: page.end,
        has_next: page.has_next,
        items: page.items.into_iter().map(|it| it.1).collect(),
    }
}
