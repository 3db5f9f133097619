use domain::line::LineBoard;
use yew::prelude::*;

use super::words;
use crate::{
    t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

/// Announces and sounds each change of the position that is shown. Returns whether the latest
/// change was one new piece, which is the only change worth animating.
#[hook]
pub fn use_commentary(board: &LineBoard) -> bool {
    let count = board.piece_count();
    let seen = use_mut_ref(|| (count, count));
    let (before, now) = *seen.borrow();
    let before = if now == count { before } else { now };
    *seen.borrow_mut() = (before, count);

    let (placement, last, turn) =
        (board.rules().placement(), board.history().last().copied(), board.turn());
    use_effect_with(count, move |&count| {
        if count == before {
            return;
        }
        let change = match last {
            Some(piece) if count > before => words::played(placement, piece),
            Some(piece) => t!("went-back-to", last = words::played(placement, piece)),
            None => t!("went-back-to-start"),
        };
        let next = turn.map(|seat| t!("turn-of", player = words::symbol(seat)));
        announce(&format!("{change} {}", next.unwrap_or_default()));
        if count > before {
            sound::play(if turn.is_some() { Sound::Move } else { Sound::GameOver });
        }
    });
    count == before + 1
}
