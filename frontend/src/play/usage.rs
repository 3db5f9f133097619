//! Counts what players do, for `static/scripts/telemetry.js` to send if they allow it.

use domain::Outcome;
use yew::prelude::*;

use crate::host;

/// How far a game has come.
#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    pub has_begun: bool,
    /// Once the game has a result, whether that is a win and not a draw.
    pub is_won: Option<bool>,
}

impl Progress {
    pub fn new(has_begun: bool, outcome: Option<&Outcome>) -> Self {
        let result = outcome.filter(|outcome| !outcome.is_aborted());
        Self { has_begun, is_won: result.map(|outcome| outcome.winner.is_some()) }
    }
}

pub fn count_move() {
    host::count("move");
}

pub fn count_reset() {
    host::count("reset");
}

/// Counts a game's start and its result as it reaches them. `is_ours` is false when another tab or
/// the opponent's browser counts this change.
#[hook]
pub fn use_usage_counts(progress: Progress, is_ours: bool) {
    let seen = use_mut_ref(|| progress);
    use_effect_with(progress, move |&now| {
        let before = seen.replace(now);
        if is_ours && now.has_begun && !before.has_begun {
            host::count("start");
        }
        if let (true, None, Some(is_won)) = (is_ours, before.is_won, now.is_won) {
            host::count(if is_won { "win" } else { "draw" });
        }
    });
}
