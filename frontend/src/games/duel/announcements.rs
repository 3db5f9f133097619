//! The shots of a duel, in words and sounds.

use domain::{
    BySeat, Seat,
    duel::{DuelBoard, Shot, ShotResult},
};
use yew::prelude::*;

use crate::{
    games::sea::words,
    t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

/// A shot in the move list.
pub fn notation(shot: Shot) -> String {
    let cell = shot.cell.to_string();
    match shot.result {
        ShotResult::Miss => t!("duel-move-miss", cell = cell),
        ShotResult::Hit => t!("duel-move-hit", cell = cell),
        ShotResult::Sunk => t!("duel-move-sunk", cell = cell),
    }
}

/// Announces each change of the shot that is shown, and returns that shot as a sentence.
#[hook]
pub fn use_announcements(
    board: &DuelBoard,
    shown: usize,
    viewer: Option<Seat>,
    names: &BySeat<AttrValue>,
) -> Option<String> {
    let last = board.shots().take(shown).last();
    let describe = |(seat, shot): (Seat, Shot)| {
        let (cell, result) = (shot.cell.to_string(), result(board, seat, shot));
        if viewer == Some(seat) {
            t!("duel-you-fired", cell = cell, result = result)
        } else {
            t!("duel-they-fired", player = names[seat], cell = cell, result = result)
        }
    };
    let sentence = last.map(describe);
    let is_live = shown == board.shots().count();
    let turn = board.turn().filter(|_| is_live).map(|seat| {
        if viewer == Some(seat) {
            t!("duel-your-shot")
        } else {
            t!("turn-of", player = names[seat])
        }
    });

    let moment = (board.has_both_fleets(), shown);
    let seen = use_mut_ref(|| moment);
    let told = sentence.clone();
    use_effect_with(moment, move |&moment| {
        let before = seen.replace(moment);
        if before == moment {
            return;
        }
        let told = told.unwrap_or_else(|| t!("duel-begins"));
        announce(&format!("{told} {}", turn.unwrap_or_default()));
        if moment > before {
            let is_miss = last.is_some_and(|(_, shot)| shot.result == ShotResult::Miss);
            sound::play(if is_miss { Sound::Move } else { Sound::Notice });
        }
    });
    // A quick reply must not wipe out the news that a ship has sunk.
    let before = shown.checked_sub(2).and_then(|at| board.shots().nth(at));
    let sinking =
        before.filter(|&(seat, shot)| viewer == Some(seat) && shot.result == ShotResult::Sunk);
    sinking
        .map(describe)
        .into_iter()
        .chain(sentence)
        .reduce(|first, second| format!("{first} {second}"))
}

fn result(board: &DuelBoard, seat: Seat, shot: Shot) -> String {
    let ships = board.grid(seat.other()).ships();
    match (shot.result, ships.iter().find(|ship| ship.cells.contains(&shot.cell))) {
        (ShotResult::Miss, _) => t!("duel-result-miss"),
        (ShotResult::Sunk, Some(ship)) => {
            t!("duel-result-sunk", ship = words::ship_name(&ship.name))
        }
        _ => t!("duel-result-hit"),
    }
}
