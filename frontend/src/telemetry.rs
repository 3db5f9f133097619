//! Counts what players do, for `static/scripts/telemetry.js` to send if they allow it.

use domain::Outcome;

use crate::host;

#[derive(Clone, Copy)]
pub enum Happening {
    Start,
    Move,
    Reset,
    Win,
    Draw,
}

pub fn count(happening: Happening) {
    host::count(match happening {
        Happening::Start => "start",
        Happening::Move => "move",
        Happening::Reset => "reset",
        Happening::Win => "win",
        Happening::Draw => "draw",
    });
}

pub fn count_result(outcome: &Outcome) {
    if !outcome.is_aborted() {
        count(if outcome.winner.is_some() { Happening::Win } else { Happening::Draw });
    }
}
