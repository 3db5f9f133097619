//! What a marking board on the device adds to the usage counts.

use yew::prelude::*;

use super::reducer::{Change, Marking};
use crate::telemetry::{self, Happening};

#[hook]
pub fn use_tally(marking: &Marking) {
    let (marks, sunk) = (marking.board.mark_count(), marking.board.all_sunk());
    let before = use_mut_ref(|| (marks, sunk));
    use_effect_with(marking.clone(), move |marking| {
        let (marks_before, sunk_before) = before.replace((marks, sunk));
        match marking.change {
            Change::Marked(_) => {
                if marks_before == 0 {
                    telemetry::count(Happening::Start);
                }
                telemetry::count(Happening::Move);
                if sunk && !sunk_before {
                    telemetry::count(Happening::Win);
                }
            }
            Change::Reset => telemetry::count(Happening::Reset),
            Change::Read | Change::Restored | Change::Retried => {}
        }
    });
}
