//! Clocks and countdowns.

use domain::{Clock, DAY, HOUR, MINUTE, Millis, SECOND, Seat, Timestamp};
use yew::prelude::*;

use crate::{
    api::server_time::{self, use_redraw},
    i18n, t,
};

#[derive(PartialEq, Properties)]
pub struct ClockProps {
    pub clock: Clock,
    pub seat: Seat,
}

#[component]
pub fn ClockFace(&ClockProps { clock, seat }: &ClockProps) -> Html {
    let (left, is_running) =
        (clock.remaining(seat, server_time::now()), clock.running() == Some(seat));
    let step = if left < LOW_TIME { SECOND / 10 } else { SECOND };
    use_redraw((is_running && left > 0).then_some(left % step + 1));
    let class = classes!(
        "clock",
        is_running.then_some("clock-running"),
        (left < LOW_TIME).then_some("clock-low")
    );
    html! { <bdi {class} role="timer" aria-label={t!("clock-left")}>{ read(left, true) }</bdi> }
}

#[derive(PartialEq, Properties)]
pub struct CountdownProps {
    pub until: Timestamp,
}

#[component]
pub fn Countdown(props: &CountdownProps) -> Html {
    let left = props.until.since(server_time::now());
    use_redraw((left > 0).then_some(left % SECOND + 1));
    html! { <bdi class="countdown" role="timer">{ read(left, false) }</bdi> }
}

/// Below this a clock shows tenths.
const LOW_TIME: Millis = 10 * SECOND;

#[derive(Debug, PartialEq)]
enum TimeLeft {
    Days(i64, i64),
    Hours(i64, i64, i64),
    Minutes(i64, i64),
    Tenths(i64, i64),
}

impl TimeLeft {
    /// Rounds down, so that a clock never promises time that is not there.
    fn of(left: Millis, with_tenths: bool) -> Self {
        let (hours, minutes, seconds) =
            (left % DAY / HOUR, left % HOUR / MINUTE, left % MINUTE / SECOND);
        match left {
            DAY.. => Self::Days(left / DAY, hours),
            HOUR.. => Self::Hours(hours, minutes, seconds),
            ..LOW_TIME if with_tenths => Self::Tenths(seconds, left % SECOND / 100),
            _ => Self::Minutes(minutes, seconds),
        }
    }
}

fn read(left: Millis, with_tenths: bool) -> String {
    match TimeLeft::of(left, with_tenths) {
        TimeLeft::Days(days, 0) => t!("duration-days", count = days),
        TimeLeft::Days(days, hours) => {
            format!("{} {}", t!("duration-days", count = days), t!("duration-hours", count = hours))
        }
        TimeLeft::Hours(hours, minutes, seconds) => {
            [digits(hours, 1), digits(minutes, 2), digits(seconds, 2)].join(":")
        }
        TimeLeft::Minutes(minutes, seconds) => [digits(minutes, 1), digits(seconds, 2)].join(":"),
        TimeLeft::Tenths(seconds, tenths) => {
            format!("{}{}{}", read(seconds * SECOND, false), t!("decimal-mark"), digits(tenths, 1))
        }
    }
}

/// At least `width` of the language's own digits, with no separator of thousands.
pub fn digits(number: i64, width: usize) -> String {
    format!("{number:0width$}")
        .chars()
        .filter_map(|digit| digit.to_digit(10))
        .map(i18n::number)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_span_reads_in_the_units_that_matter() {
        let spans = [2 * DAY + 5 * HOUR, DAY - 1, HOUR - 1, LOW_TIME, LOW_TIME - 1, 0];

        assert_eq!(
            spans.map(|left| TimeLeft::of(left, true)),
            [
                TimeLeft::Days(2, 5),
                TimeLeft::Hours(23, 59, 59),
                TimeLeft::Minutes(59, 59),
                TimeLeft::Minutes(0, 10),
                TimeLeft::Tenths(9, 9),
                TimeLeft::Tenths(0, 0),
            ]
        );
    }
}
