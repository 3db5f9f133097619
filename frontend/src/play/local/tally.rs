//! What a game on the device adds to the usage counts.

use yew::prelude::*;

use super::{
    reducer::{Change, Series},
    saved::Game,
};
use crate::telemetry::{self, Happening};

#[hook]
pub fn use_tally(series: &Series) {
    use_effect_with(series.clone(), |Series { game: Game { board, .. }, last_change, .. }| {
        match last_change {
            Change::Played => {
                if board.history().len() == 1 {
                    telemetry::count(Happening::Start);
                }
                telemetry::count(Happening::Move);
                board.outcome().iter().for_each(|outcome| telemetry::count_result(outcome));
            }
            Change::Restarted => telemetry::count(Happening::Reset),
            Change::Opened | Change::Edited => {}
        }
    });
}
