//! How a span of time reads on a clock.

use domain::{DAY, HOUR, MINUTE, Millis, SECOND};

use crate::{i18n, t};

/// Below this a clock shows tenths.
pub const SCRAMBLE: Millis = 10 * SECOND;

#[derive(Debug, PartialEq)]
enum Dial {
    Days(i64, i64),
    Hours(i64, i64, i64),
    Minutes(i64, i64),
    Tenths(i64, i64),
}

impl Dial {
    /// Rounds down, so that a clock never promises time that is not there.
    fn of(left: Millis, with_tenths: bool) -> Self {
        let (hours, minutes, seconds) =
            (left % DAY / HOUR, left % HOUR / MINUTE, left % MINUTE / SECOND);
        match left {
            DAY.. => Self::Days(left / DAY, hours),
            HOUR.. => Self::Hours(hours, minutes, seconds),
            ..SCRAMBLE if with_tenths => Self::Tenths(seconds, left % SECOND / 100),
            _ => Self::Minutes(minutes, seconds),
        }
    }
}

pub fn read(left: Millis, with_tenths: bool) -> String {
    match Dial::of(left, with_tenths) {
        Dial::Days(days, 0) => t!("duration-days", count = days),
        Dial::Days(days, hours) => {
            format!("{} {}", t!("duration-days", count = days), t!("duration-hours", count = hours))
        }
        Dial::Hours(hours, minutes, seconds) => {
            [digits(hours, 1), digits(minutes, 2), digits(seconds, 2)].join(":")
        }
        Dial::Minutes(minutes, seconds) => [digits(minutes, 1), digits(seconds, 2)].join(":"),
        Dial::Tenths(seconds, tenths) => {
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
        let spans = [2 * DAY + 5 * HOUR, DAY - 1, HOUR - 1, SCRAMBLE, SCRAMBLE - 1, 0];

        assert_eq!(
            spans.map(|left| Dial::of(left, true)),
            [
                Dial::Days(2, 5),
                Dial::Hours(23, 59, 59),
                Dial::Minutes(59, 59),
                Dial::Minutes(0, 10),
                Dial::Tenths(9, 9),
                Dial::Tenths(0, 0),
            ]
        );
    }
}
