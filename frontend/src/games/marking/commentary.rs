use domain::{
    Cell, Ship,
    marking::{Mark, MarkingBoard},
};
use yew::prelude::*;

use crate::{
    games::Shared,
    t,
    ui::{
        announce,
        sound::{self, Sound},
        toast,
    },
};

/// A jump through a replay may sink thousands.
const MOST_TOASTS: usize = 3;

/// Says what has changed since the board that was shown before.
#[hook]
pub fn use_commentary(board: &Shared<MarkingBoard>, last: Option<Cell>) {
    let seen = use_mut_ref(|| board.clone());
    use_effect_with(board.clone(), move |board| {
        let before = seen.replace(board.clone());
        let marked = last.filter(|&cell| before.mark_at(cell) != board.mark_at(cell));
        if let Some(cell) = marked {
            announce(&describe(&before, board, cell));
        } else if before.mark_count() > 0 && board.mark_count() == 0 {
            announce(&t!("marking-cleared"));
        }
        let sunk = newly_sunk(&before, board, marked);
        for ship in &sunk {
            toast::success(t!("marking-sank", ship = ship.name));
        }
        if !sunk.is_empty() {
            sound::play(if board.all_sunk() { Sound::GameOver } else { Sound::Notice });
        } else if marked.is_some() {
            sound::play(Sound::Move);
        }
    });
}

/// One click checks only the ship under it. The whole fleet is searched when more has sunk than
/// that explains, which takes several marks between two renders.
fn newly_sunk<'a>(
    before: &MarkingBoard,
    board: &'a MarkingBoard,
    marked: Option<Cell>,
) -> Vec<&'a Ship> {
    let has_sunk = |ship: &&Ship| board.is_sunk(ship) && !before.is_sunk(ship);
    let under = marked.and_then(|cell| board.ship_at(cell)).filter(has_sunk);
    if board.sunk_count() > before.sunk_count() + usize::from(under.is_some()) {
        board.rules().ships().iter().filter(has_sunk).take(MOST_TOASTS).collect()
    } else {
        under.into_iter().collect()
    }
}

fn describe(before: &MarkingBoard, board: &MarkingBoard, cell: Cell) -> String {
    let place = cell.to_string();
    let mark = match board.mark_at(cell) {
        None => t!("cell-empty", place = place),
        Some(Mark::White) => t!("sea-miss", place = place),
        Some(Mark::Red) => t!("sea-hit", place = place),
    };
    match board.ship_at(cell).filter(|ship| before.is_sunk(ship) && !board.is_sunk(ship)) {
        Some(ship) => format!("{mark}. {}", t!("marking-refloated", ship = ship.name)),
        None => mark,
    }
}
