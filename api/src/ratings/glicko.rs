//! Glicko-2, with each game as a rating period of its own.

use domain::{DAY, Game, GameId, Millis, PlayerId, Preset, Seat, Timestamp};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::{rating, standing};

pub const START: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.06 };
/// A rating is provisional while its deviation is at least this.
pub const PROVISIONAL: f64 = 110.0;
const TAU: f64 = 0.5;
/// Each such time without a game is a rating period that the player sat out. A deviation of 60 then
/// becomes provisional after some 13 months.
pub const PERIOD: Millis = 5 * DAY;
/// From Glicko-2's own scale, which volatility is in, to that of ratings.
pub const SCALE: f64 = 173.7178;

/// The deviation at `now` of a rating whose last game ended at `since`.
fn deviation_at(now: Timestamp, since: i64, deviation: f64, volatility: f64) -> f64 {
    let periods = (now.since(Timestamp(since)) / PERIOD) as f64;
    deviation.hypot(SCALE * volatility * periods.sqrt()).min(START.deviation)
}

/// A standing with the deviation that it has grown to.
pub fn aged(standing: standing::Model, now: Timestamp) -> standing::Model {
    let deviation = deviation_at(now, standing.at, standing.deviation, standing.volatility);
    standing::Model { deviation, ..standing }
}

/// A finished game that moves its players' ratings.
pub struct RatedResult {
    game: GameId,
    pub preset: Preset,
    at: Timestamp,
    pub players: [PlayerId; 2],
    winner: Option<Seat>,
}

impl RatedResult {
    /// `None` unless the game is rated and was played to a result.
    pub fn of(id: GameId, game: &Game) -> Option<Self> {
        let outcome = game.outcome().filter(|_| game.moves_ratings())?;
        Some(Self {
            game: id,
            preset: game.settings().preset?,
            at: game.finished_at()?,
            players: [game.player(Seat::First)?, game.player(Seat::Second)?],
            winner: outcome.winner,
        })
    }

    /// Both players' new entries, from their previous ones.
    pub fn entries(&self, before: [Option<rating::Model>; 2]) -> [rating::Model; 2] {
        let rating = |seat: Seat| {
            before[seat as usize].as_ref().map_or(START, |entry| Glicko2Rating {
                rating: entry.value,
                deviation: deviation_at(self.at, entry.at, entry.deviation, entry.volatility),
                volatility: entry.volatility,
            })
        };
        Seat::BOTH.map(|seat| {
            let outcome = match self.winner {
                None => Outcomes::DRAW,
                Some(winner) if winner == seat => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
            };
            let after = step(rating(seat), &[(rating(seat.other()), outcome)]);
            rating::Model {
                player_id: self.players[seat as usize].bits(),
                preset: self.preset.slug().into(),
                games_played: before[seat as usize].as_ref().map_or(0, |entry| entry.games_played)
                    + 1,
                value: after.rating,
                deviation: after.deviation,
                volatility: after.volatility,
                at: self.at.0,
                game_id: self.game.bits(),
                change: after.rating - rating(seat).rating,
            }
        })
    }
}

fn step(rating: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&rating, results, &Glicko2Config { tau: TAU, ..Glicko2Config::new() })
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
