//! Glicko-2, with each game as a rating period of its own.

use domain::{Game, GameId, PlayerId, Seat, reasons};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use crate::app::App;
use crate::error::Result;
use crate::store::RatedResult;
use crate::store::entities::rating;

pub const START: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.06 };
/// A rating is provisional while its deviation is at least this.
pub const PROVISIONAL: f64 = 110.0;
const TAU: f64 = 0.5;

/// `None` unless the game is rated and was played to a result.
pub fn rated_result(game: &Game) -> Option<RatedResult> {
    let outcome =
        game.outcome().filter(|outcome| game.settings().rated && !outcome.is_aborted())?;
    Some(RatedResult {
        preset: game.settings().preset?,
        at: game.finished_at()?,
        players: [game.player(Seat::First)?, game.player(Seat::Second)?],
        winner: outcome.winner,
        rate: entries,
    })
}

fn entries(
    game: GameId,
    result: &RatedResult,
    before: [Option<rating::Model>; 2],
) -> [rating::Model; 2] {
    let rating = |seat: Seat| {
        before[seat as usize].as_ref().map_or(START, |entry| Glicko2Rating {
            rating: entry.value,
            deviation: entry.deviation,
            volatility: entry.volatility,
        })
    };
    Seat::BOTH.map(|seat| {
        let outcome = match result.winner {
            None => Outcomes::DRAW,
            Some(winner) if winner == seat => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        };
        let after = step(rating(seat), &[(rating(seat.other()), outcome)]);
        rating::Model {
            player_id: result.players[seat as usize].bits(),
            preset: result.preset.slug().into(),
            games_played: before[seat as usize].as_ref().map_or(0, |entry| entry.games_played) + 1,
            value: after.rating,
            deviation: after.deviation,
            volatility: after.volatility,
            at: result.at.0,
            game_id: game.bits(),
            change: after.rating - rating(seat).rating,
        }
    })
}

fn step(rating: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&rating, results, &Glicko2Config { tau: TAU, ..Glicko2Config::new() })
}

impl App {
    pub async fn check_can_be_rated(&self, player: PlayerId) -> Result<()> {
        Ok(reasons::RATED_NEEDS_ACCOUNT.when(self.account(player).await?.is_guest)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_reproduces_glickmans_worked_example() {
        let rating = |rating, deviation| Glicko2Rating { rating, deviation, volatility: 0.06 };
        let results = [
            (rating(1400.0, 30.0), Outcomes::WIN),
            (rating(1550.0, 100.0), Outcomes::LOSS),
            (rating(1700.0, 300.0), Outcomes::LOSS),
        ];

        let after = step(rating(1500.0, 200.0), &results);

        assert!((after.rating - 1464.06).abs() < 0.015, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.015, "{after:?}");
    }
}
