//! A game's terms in words.

use domain::TimeControl;

pub use crate::games::preset_name as preset;
use crate::t;

/// Such as "3 min + 2 s".
pub fn time_control(control: Option<TimeControl>) -> String {
    match control.map(|control| (control.initial_seconds(), control.increment_seconds())) {
        None => t!("clock-none"),
        Some((initial, 0)) => duration(initial),
        Some((initial, increment)) => format!("{} + {}", duration(initial), duration(increment)),
    }
}

/// Such as "Gomoku · 3 min + 2 s · Rated".
pub fn terms(game: String, control: Option<TimeControl>, rated: bool) -> String {
    let parts = [Some(game), control.map(|_| time_control(control)), rated.then(|| t!("rated"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(&(t!("term-separator") + " "))
}

/// In the largest unit that gives a whole number.
pub fn duration(seconds: i32) -> String {
    match seconds {
        _ if seconds % 86_400 == 0 => t!("duration-days", count = seconds / 86_400),
        _ if seconds % 3600 == 0 => t!("duration-hours", count = seconds / 3600),
        _ if seconds % 60 == 0 => t!("duration-minutes", count = seconds / 60),
        _ => t!("duration-seconds", count = seconds),
    }
}
