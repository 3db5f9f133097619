//! The chart of a player's rating.

use domain::PlayerId;
use yew::prelude::*;

use crate::{
    api::{
        operation, use_query,
        wire::{DateTime, Preset},
    },
    i18n, t,
    ui::{player::rounded, words},
};

operation!(RatingHistory, "queries/profile.graphql");

type RatingPoint = rating_history::RatingHistoryPlayerRatingHistory;

/// With more games than this, dots would hide the line.
const MOST_DOTS: usize = 30;
const FIRST_RATING: f64 = 1500.0;

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub player: PlayerId,
    pub preset: domain::Preset,
}

/// A rating after each game: as a picture, in a sentence, and in a table.
#[component]
pub fn Chart(&ChartProps { player, preset }: &ChartProps) -> Html {
    let query = use_query::<RatingHistory>(rating_history::Variables {
        id: player.to_string(),
        preset: preset.into(),
    });
    let chart = query.view(|reply| {
        let points = reply.player.as_ref().map_or(&[][..], |player| &player.rating_history);
        let (Some(first), Some(last)) = (points.first(), points.last()) else {
            return Html::default();
        };
        let summary = t!(
            "chart-summary",
            game = words::preset(preset),
            first = rounded(first.value),
            from = i18n::date(&first.at),
            last = rounded(last.value),
            to = i18n::date(&last.at),
        );
        html! {
            <>
                { plot(points, summary) }
                <p class="chart-dates muted" aria-hidden="true">
                    <bdi>{ i18n::date(&first.at) }</bdi><bdi>{ i18n::date(&last.at) }</bdi>
                </p>
                <details><summary>{ t!("chart-table") }</summary>{ table(points) }</details>
            </>
        }
    });
    html! { <div class="chart">{ chart }</div> }
}

/// Only the line is stretched to the plot. Labels and dots keep their size at any width.
fn plot(points: &[RatingPoint], summary: String) -> Html {
    // One game would be a lone dot, so the line then starts from the rating that everyone has at first.
    let start = (points.len() == 1).then_some(FIRST_RATING);
    let ratings: Vec<_> = start.into_iter().chain(points.iter().map(|point| point.value)).collect();
    let scale = Scale::around(&ratings);
    let percent = |position: f64| format!("{position:.2}%");
    let corner = |(game, &rating)| format!("{:.2},{:.2} ", scale.x(game), scale.y(rating));
    let line: String = ratings.iter().enumerate().map(corner).collect();
    let first_dot = if points.len() > MOST_DOTS { points.len() - 1 } else { 0 };
    html! {
        <svg class="chart-plot" role="img" aria-label={summary}>
            for rating in scale.gridlines() {
                <line x1="0" x2="100%" y1={percent(scale.y(rating))} y2={percent(scale.y(rating))} />
                <text x="-10" y={percent(scale.y(rating))}>{ rounded(rating) }</text>
            }
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                <polygon points={format!("0,100 {line}100,100")} />
                <polyline points={line.clone()} />
            </svg>
            for (game, point) in points.iter().enumerate().skip(first_dot) {
                <circle cx={percent(scale.x(game + ratings.len() - points.len()))} cy={percent(scale.y(point.value))} r="4">
                    <title>{ format!("{} · {}", rounded(point.value), i18n::date_time(&point.at)) }</title>
                </circle>
            }
        </svg>
    }
}

fn table(points: &[RatingPoint]) -> Html {
    html! {
        <table class="table small">
            <thead><tr><th scope="col">{ t!("chart-date") }</th><th scope="col">{ t!("standing-rating") }</th></tr></thead>
            <tbody>
                for point in points.iter().rev() {
                    <tr><td>{ i18n::date_time(&point.at) }</td><td>{ rounded(point.value) }</td></tr>
                }
            </tbody>
        </table>
    }
}

/// The chart's axes. Positions are percentages from the plot's top left corner.
struct Scale {
    /// The lowest and the highest gridline, in steps.
    lines: (i32, i32),
    step: i32,
    games: usize,
}

impl Scale {
    /// Three to six round gridlines, with every rating strictly between the outer two.
    fn around(ratings: &[f64]) -> Self {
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

    fn gridlines(&self) -> impl Iterator<Item = f64> {
        (self.lines.0..=self.lines.1).map(|line| f64::from(line * self.step))
    }

    /// Games are evenly spaced, so that an evening's play is as readable as a year's.
    fn x(&self, game: usize) -> f64 {
        if self.games < 2 { 50.0 } else { 100.0 * game as f64 / (self.games - 1) as f64 }
    }

    fn y(&self, rating: f64) -> f64 {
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
