//! What an online game adds to the usage counts.

use domain::{Action, Event, Seat};

use super::LiveGame;
use crate::telemetry::{self, Happening};

/// One of the viewer's own commands, once the server has taken it.
pub fn count_command(action: &Action) {
    match action {
        Action::Play(_) => telemetry::count(Happening::Move),
        Action::ResetBoard => telemetry::count(Happening::Reset),
        _ => {}
    }
}

/// A game starts with its first move. Only the first seat counts it, so that it counts once.
pub fn count_event(game: &LiveGame, index: usize) {
    if game.seat() != Some(Seat::First) {
        return;
    }
    let is_move = |event: &Event| {
        matches!(
            event,
            Event::PiecePlayed(_) | Event::FleetPlaced { .. } | Event::CellMarked { .. }
        )
    };
    if let Event::GameFinished { outcome, .. } = &game.log()[index].event {
        telemetry::count_result(outcome);
    } else if game.log().iter().position(|recorded| is_move(&recorded.event)) == Some(index) {
        telemetry::count(Happening::Start);
    }
}
