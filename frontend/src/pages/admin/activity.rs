//! The last 30 days, as three small charts.

use yew::prelude::*;

use crate::{
    api::{operation, use_query, wire::*},
    i18n, t,
};

operation!(Activity, "queries/admin.graphql");

type Day = activity::ActivityActivity;

const HEIGHT: f64 = 40.0;

#[component]
pub fn Charts() -> Html {
    use_query::<Activity>(activity::Variables).view(|reply| {
        html! {
            <div class="admin-charts">
                { chart(t!("admin-chart-online"), &reply.activity, |day| day.most_online) }
                { chart(t!("admin-chart-games"), &reply.activity, |day| day.games) }
                { chart(t!("admin-chart-reports"), &reply.activity, |day| day.most_open_reports) }
            </div>
        }
    })
}

fn chart(title: String, days: &[Day], value: fn(&Day) -> i64) -> Html {
    let (today, most) =
        (days.last().map_or(0, value), days.iter().map(value).max().unwrap_or_default());
    let bar = |(index, day): (usize, &Day)| {
        // A day with nothing still has a stub, which shows where the days are.
        let height = (HEIGHT * value(day) as f64 / most.max(1) as f64).max(0.8);
        html! {
            <rect x={(4 * index).to_string()} y={(HEIGHT - height).to_string()} width="3" height={height.to_string()}>
                <title>{ t!("admin-chart-day", date = i18n::date(&day.start), count = value(day)) }</title>
            </rect>
        }
    };
    html! {
        <section class="card stack stack-tight" aria-label={title.clone()}>
            <h2>{ title }</h2>
            <p><strong>{ i18n::number(today) }</strong>{ " " }<span class="small muted">{ t!("admin-chart-summary", most = most) }</span></p>
            <svg viewBox={format!("0 0 {} {HEIGHT}", (4 * days.len()).saturating_sub(1))} preserveAspectRatio="none" aria-hidden="true">
                { for days.iter().enumerate().map(bar) }
            </svg>
        </section>
    }
}
