//! The axes of a rating chart. Positions are percentages from the plot's top left corner.

pub struct Scale {
    /// The lowest and the highest gridline, in steps.
    lines: (i32, i32),
    step: i32,
    games: usize,
}

impl Scale {
    /// Three to six round gridlines, with every rating strictly between the outer two.
    pub fn around(ratings: &[f64]) -> Self {
        let lowest = ratings.iter().copied().reduce(f64::min).unwrap_or_default();
        let highest = ratings.iter().copied().reduce(f64::max).unwrap_or_default();
        let with_step = |step: i32| {
            let bottom = (lowest / f64::from(step)).ceil() as i32 - 1;
            let top = (highest / f64::from(step)).floor() as i32 + 1;
            Self { lines: (bottom, top.max(bottom + 2)), step, games: ratings.len() }
        };
        let mut candidates = [10, 25, 50, 100, 250, 500].into_iter().map(with_step);
        candidates
            .find(|scale| scale.lines.1 - scale.lines.0 <= 5)
            .unwrap_or_else(|| with_step(1000))
    }

    pub fn gridlines(&self) -> impl Iterator<Item = f64> {
        (self.lines.0..=self.lines.1).map(|line| f64::from(line * self.step))
    }

    /// Games are evenly spaced, so that an evening's play is as readable as a year's.
    pub fn x(&self, game: usize) -> f64 {
        if self.games < 2 { 50.0 } else { 100.0 * game as f64 / (self.games - 1) as f64 }
    }

    pub fn y(&self, rating: f64) -> f64 {
        let (bottom, top) = (f64::from(self.lines.0), f64::from(self.lines.1));
        100.0 * (top - rating / f64::from(self.step)) / (top - bottom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gridlines_are_round_and_enclose_the_ratings() {
        let scale = Scale::around(&[1741.9, 1480.2, 1600.0]);

        assert_eq!(scale.gridlines().collect::<Vec<_>>(), [1400.0, 1500.0, 1600.0, 1700.0, 1800.0]);
        assert_eq!([1800.0, 1600.0, 1400.0].map(|rating| scale.y(rating)), [0.0, 50.0, 100.0]);
        assert_eq!([0, 1, 2].map(|game| scale.x(game)), [0.0, 50.0, 100.0]);
    }

    #[test]
    fn a_single_game_is_in_the_middle() {
        let scale = Scale::around(&[1500.0]);

        assert_eq!((scale.x(0), scale.y(1500.0)), (50.0, 50.0));
    }

    #[test]
    fn any_spread_of_ratings_fits_between_a_few_gridlines() {
        for spread in 0..3000 {
            let ratings = [403.7, 403.7 + f64::from(spread)];

            let scale = Scale::around(&ratings);

            assert!((3..=6).contains(&scale.gridlines().count()), "spread {spread}");
            assert!(scale.y(ratings[0]) < 100.0 && scale.y(ratings[1]) > 0.0, "spread {spread}");
        }
    }
}
