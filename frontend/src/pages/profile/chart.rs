use domain::{PlayerId, Preset};
use yew::prelude::*;

use super::{
    operations::{RatingHistory, RatingPoint, rating_history},
    scale::Scale,
};
use crate::{
    api::use_query,
    i18n, t,
    ui::{rating::whole, words},
};

/// With more games than this, dots would hide the line.
const MOST_DOTS: usize = 30;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub player: PlayerId,
    pub preset: Preset,
}

/// A rating after each game: as a picture, in a sentence, and in a table.
#[component]
pub fn Chart(&Props { player, preset }: &Props) -> Html {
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
            first = whole(first.value),
            from = i18n::date(&first.at),
            last = whole(last.value),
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
    let ratings: Vec<_> = points.iter().map(|point| point.value).collect();
    let scale = Scale::around(&ratings);
    let percent = |position: f64| format!("{position:.2}%");
    let corner = |(game, &rating)| format!("{:.2},{:.2} ", scale.x(game), scale.y(rating));
    let line: String = ratings.iter().enumerate().map(corner).collect();
    let first_dot = if points.len() > MOST_DOTS { points.len() - 1 } else { 0 };
    html! {
        <svg class="chart-plot" role="img" aria-label={summary}>
            for rating in scale.gridlines() {
                <line x1="0" x2="100%" y1={percent(scale.y(rating))} y2={percent(scale.y(rating))} />
                <text x="-10" y={percent(scale.y(rating))}>{ whole(rating) }</text>
            }
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                if points.len() > 1 { <polygon points={format!("0,100 {line}100,100")} /> }
                <polyline points={line.clone()} />
            </svg>
            for (game, point) in points.iter().enumerate().skip(first_dot) {
                <circle cx={percent(scale.x(game))} cy={percent(scale.y(point.value))} r="4">
                    <title>{ format!("{} · {}", whole(point.value), i18n::date_time(&point.at)) }</title>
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
                    <tr><td>{ i18n::date_time(&point.at) }</td><td>{ whole(point.value) }</td></tr>
                }
            </tbody>
        </table>
    }
}
