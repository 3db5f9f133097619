//! Puzzles without the server: the shipped ones, and a visitor's rating and streak.

use domain::{
    Preset,
    puzzle::{self, FIRST_SOLVER_RATING, MOVES_TO_WIN, Puzzle, Streak, first_rating},
};
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{api::Failure, host, storage};

const KEY: &str = "v1.puzzles";

/// The file of the puzzles that every site starts with. The service worker keeps it.
pub async fn shipped() -> Result<String, Failure> {
    let address = host::element("app").and_then(|app| app.get_attribute("data-puzzles"));
    let reply = gloo_net::http::Request::get(&address.unwrap_or_default()).send().await;
    let reply = reply.ok().filter(|it| it.ok()).ok_or(Failure::Unreachable)?;
    reply.text().await.map_err(|_| Failure::Unreachable)
}

pub fn today() -> i64 {
    puzzle::day_of(crate::api::server_time::now())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DeviceRecord {
    /// The rating, its deviation and its volatility.
    glicko: [f64; 3],
    pub streak: Streak,
    tried: Vec<String>,
}

impl DeviceRecord {
    pub fn read() -> Self {
        let stored = storage::read(KEY).and_then(|it| serde_json::from_str(&it).ok());
        let Glicko2Rating { deviation, volatility, .. } = Glicko2Rating::new();
        stored.unwrap_or(Self {
            glicko: [FIRST_SOLVER_RATING, deviation, volatility],
            streak: Streak::default(),
            tried: Vec::new(),
        })
    }

    pub const fn rating(&self) -> f64 {
        self.glicko[0]
    }

    /// An untried one of the length nearest to the rating.
    pub fn next(&self, shipped: &str, preset: Preset) -> Option<Puzzle> {
        let mut lengths: Vec<_> = MOVES_TO_WIN.collect();
        lengths.sort_by_key(|&moves| (first_rating(moves) - self.rating()).abs() as i32);
        let lines = lengths.into_iter().flat_map(|moves| puzzle::lines_of(shipped, preset, moves));
        lines.filter_map(Puzzle::read).find(|it| !self.tried.contains(&it.id()))
    }

    /// As on the server, only a first try is rated, and any solution counts for the streak.
    pub fn add(tried: &Puzzle, is_solved: bool, is_daily: bool) {
        let mut record = Self::read();
        if !record.tried.contains(&tried.id()) {
            let [rating, deviation, volatility] = record.glicko;
            let puzzle = Glicko2Rating {
                rating: first_rating(tried.moves_to_win()),
                ..Glicko2Rating::new()
            };
            let outcome = if is_solved { Outcomes::WIN } else { Outcomes::LOSS };
            let (after, _) = glicko2(
                &Glicko2Rating { rating, deviation, volatility },
                &puzzle,
                &outcome,
                &Glicko2Config::new(),
            );
            record.glicko = [after.rating, after.deviation, after.volatility];
            record.tried.push(tried.id());
        }
        if is_solved && is_daily {
            record.streak = record.streak.solved(today());
        }
        storage::write(KEY, &serde_json::to_string(&record).expect("a record is plain data"));
    }
}
