//! Puzzles: choosing one for a player, judging a try, and finding more in this site's games.

mod mining;
mod solvers;
mod table;

use std::sync::Arc;

use domain::puzzle::{self, Progress, Puzzle};
use domain::{Move, PlayerId, Preset, reasons};

pub use table::RatedPuzzle;
use tokio::sync::OnceCell;

use crate::games::Games;
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::jobs::{Jobs, MINUTE, SECOND};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::store::Store;

pub struct Puzzles {
    platform: Arc<Platform>,
    games: Arc<Games>,
    /// Set once this node has seen to it that the shipped puzzles are in the table.
    seeded: OnceCell<()>,
}

impl Puzzles {
    pub fn new(platform: &Arc<Platform>, games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self { platform: platform.clone(), games: games.clone(), seeded: OnceCell::new() })
    }

    pub fn start_jobs(self: &Arc<Self>, jobs: &mut Jobs) {
        jobs.every(
            3 * SECOND,
            "finding puzzles",
            self,
            |it| async move { it.search_a_game().await },
        );
        jobs.every(60 * MINUTE, "forgetting searched games", self, |it| async move {
            it.forget_searches().await
        });
    }

    /// The store, with the shipped puzzles in it. They go in at first use, so that a new database
    /// is still empty for a restore.
    async fn store(&self) -> Result<&Store> {
        let store = &self.platform.store;
        let seed = || {
            table::insert(
                store,
                engine::SHIPPED_PUZZLES.lines().filter_map(Puzzle::read).collect(),
                None,
            )
        };
        self.seeded.get_or_try_init(seed).await.map(|()| store)
    }

    pub async fn puzzle(&self, id: &str) -> Result<Option<RatedPuzzle>> {
        let is_id = id.len() == 16 && id.bytes().all(|it| it.is_ascii_hexdigit());
        if is_id { table::find(self.store().await?, id).await } else { Ok(None) }
    }

    /// One near the viewer's rating that they have not tried.
    pub async fn next(
        &self,
        viewer: Option<PlayerId>,
        preset: Preset,
    ) -> Result<Option<RatedPuzzle>> {
        let rating = self.solver(viewer).await?.rating.rating;
        table::untried_near(self.store().await?, viewer, preset, rating).await
    }

    pub async fn daily(&self) -> Result<Option<RatedPuzzle>> {
        self.puzzle(&self.daily_id().unwrap_or_default()).await
    }

    pub fn today(&self) -> i64 {
        puzzle::day_of(self.platform.now())
    }

    fn daily_id(&self) -> Option<String> {
        puzzle::daily(engine::SHIPPED_PUZZLES, self.today()).map(|it| it.id())
    }

    /// A visitor's try is judged, and not recorded.
    pub async fn judge(
        &self,
        solver: Option<PlayerId>,
        id: &str,
        moves: &[Move],
    ) -> Result<Progress> {
        let found = self.puzzle(id).await?.ok_or(reasons::PUZZLE_NOT_FOUND)?;
        let progress = found.puzzle.judge(moves).map_err(|refusal| refusal.within("moves"))?;
        if let (Some(player), Progress::Solved | Progress::Failed) = (solver, progress) {
            self.record(player, id, progress == Progress::Solved).await?;
        }
        Ok(progress)
    }

    /// Counts as a failed try.
    pub async fn give_up(&self, player: PlayerId, id: &str) -> Result<()> {
        self.puzzle(id).await?.ok_or(reasons::PUZZLE_NOT_FOUND)?;
        self.record(player, id, false).await
    }

    async fn record(&self, player: PlayerId, id: &str, is_solved: bool) -> Result<()> {
        self.platform.quotas.spend(Activity::Command, Actor::Player(player))?;
        let is_daily = self.daily_id().is_some_and(|daily| daily == id);
        solvers::record(&self.platform, player, id, is_solved, is_daily.then(|| self.today())).await
    }
}
