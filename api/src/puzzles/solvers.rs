//! Players' tries at puzzles, and the ratings and streaks that follow from them.

use domain::PlayerId;
use domain::puzzle::Streak;
use sea_orm::ConnectionTrait;
use sea_orm::prelude::async_trait::async_trait;
use serde_json::json;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Puzzles;
use crate::accounts::{Export, PlayerData};
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::store::{Transaction, execute, select};

pub struct Solver {
    pub rating: Glicko2Rating,
    /// The puzzles that the rating rests on.
    pub tries: i32,
    pub streak: Streak,
}

impl Default for Solver {
    fn default() -> Self {
        let rating =
            Glicko2Rating { rating: domain::puzzle::FIRST_SOLVER_RATING, ..Glicko2Rating::new() };
        Self { rating, tries: 0, streak: Streak::default() }
    }
}

async fn read(db: &impl ConnectionTrait, player: PlayerId) -> Result<Solver> {
    let sql = "SELECT value, deviation, volatility, tries, streak_days, streak_last_day FROM solvers WHERE player_id = $1";
    let solver = |(rating, deviation, volatility, tries, days, last_day)| Solver {
        rating: Glicko2Rating { rating, deviation, volatility },
        tries,
        streak: Streak { days, last_day },
    };
    Ok(select(db, sql, [player.bits().into()]).await?.pop().map(solver).unwrap_or_default())
}

impl Puzzles {
    pub async fn solver(&self, player: Option<PlayerId>) -> Result<Solver> {
        match player {
            Some(player) => read(&self.platform.store.reads, player).await,
            None => Ok(Solver::default()),
        }
    }
}

/// Only a first try is rated, as a game between the player and the puzzle. A later one still counts
/// for the streak, if this is the puzzle of the day `daily`.
pub async fn record(
    platform: &Platform,
    player: PlayerId,
    id: &str,
    is_solved: bool,
    daily: Option<i64>,
) -> Result<()> {
    let db = platform.store.writes.begin().await?;
    // Writing first takes the lock on the player's row, so that two tries at once both count.
    let lock = "UPDATE players SET last_active_at = last_active_at WHERE id = $1";
    execute(&db, lock, [player.bits().into()]).await?;
    let mut solver = read(&db, player).await?;
    let insert = "INSERT INTO puzzle_tries VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
    let values = [player.bits().into(), id.into(), is_solved.into(), platform.now().0.into()];
    if execute(&db, insert, values).await? == 1 {
        solver.rating = rate(&db, solver.rating, id, is_solved).await?;
        solver.tries += 1;
    }
    if let Some(day) = daily.filter(|_| is_solved) {
        solver.streak = solver.streak.solved(day);
    }
    let Solver { rating: Glicko2Rating { rating, deviation, volatility }, tries, streak } = solver;
    let upsert = "INSERT INTO solvers VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player_id) DO UPDATE
        SET value = $2, deviation = $3, volatility = $4, tries = $5, streak_days = $6, streak_last_day = $7";
    let values = [
        player.bits().into(),
        rating.into(),
        deviation.into(),
        volatility.into(),
        tries.into(),
        streak.days.into(),
        streak.last_day.into(),
    ];
    execute(&db, upsert, values).await?;
    Ok(db.commit().await?)
}

/// Moves the puzzle's rating, and returns the solver's.
async fn rate(
    db: &Transaction,
    solver: Glicko2Rating,
    id: &str,
    is_solved: bool,
) -> Result<Glicko2Rating> {
    let lock =
        "UPDATE puzzles SET value = value WHERE id = $1 RETURNING value, deviation, volatility";
    let Some((rating, deviation, volatility)) = select(db, lock, [id.into()]).await?.pop() else {
        return Ok(solver);
    };
    let outcome = if is_solved { Outcomes::WIN } else { Outcomes::LOSS };
    let (solver, puzzle) = glicko2(
        &solver,
        &Glicko2Rating { rating, deviation, volatility },
        &outcome,
        &Glicko2Config::new(),
    );
    let update = "UPDATE puzzles SET value = $2, deviation = $3, volatility = $4 WHERE id = $1";
    execute(
        db,
        update,
        [id.into(), puzzle.rating.into(), puzzle.deviation.into(), puzzle.volatility.into()],
    )
    .await?;
    Ok(solver)
}

#[async_trait]
impl PlayerData for Puzzles {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        let Solver { rating, streak, .. } = self.solver(Some(player)).await?;
        let sql =
            "SELECT puzzle_id, is_solved, at FROM puzzle_tries WHERE player_id = $1 ORDER BY at";
        let tries =
            select::<(String, bool, i64)>(&self.platform.store.reads, sql, [player.bits().into()])
                .await?;
        let tries: Vec<_> = tries
            .into_iter()
            .map(|(id, is_solved, at)| json!({ "puzzle": id, "isSolved": is_solved, "at": at }))
            .collect();
        export
            .set("puzzles", &json!({ "rating": rating.rating, "streak": streak, "tries": tries }));
        Ok(())
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        for table in ["solvers", "puzzle_tries"] {
            execute(
                db,
                &format!("DELETE FROM {table} WHERE player_id = $1"),
                [player.bits().into()],
            )
            .await?;
        }
        Ok(())
    }
}
