//! Boards to test on.

use domain::Move;
use domain::line::{LineBoard, LineRules, Placement};
use fastrand::Rng;

pub const PLACEMENTS: [Placement; 3] = [Placement::Anywhere, Placement::Sides, Placement::Drop];

pub fn rules(placement: Placement, rows: i32, columns: i32, in_a_row: i32) -> LineRules {
    LineRules::new(placement, rows, columns, in_a_row).unwrap()
}

/// The position after moves in the notation that players type.
pub fn after(rules: LineRules, moves: &str) -> LineBoard {
    let mut board = LineBoard::new(rules);
    for typed in moves.split_whitespace() {
        board.play(&rules.read_move(typed).unwrap()).unwrap();
    }
    board
}

/// A random unfinished game, played on until `empty` cells are left or every move would end it.
pub fn random_position(rules: LineRules, empty: usize, rng: &mut Rng) -> LineBoard {
    let mut board = LineBoard::new(rules);
    while board.cells().len() - board.piece_count() > empty {
        let mut cells = board.playable_cells();
        rng.shuffle(&mut cells);
        let has_moved = cells.into_iter().any(|cell| {
            board.play(&Move::Place(cell)).unwrap();
            board.outcome().is_none() || board.undo().is_none()
        });
        if !has_moved {
            break;
        }
    }
    board
}

/// A stop check that says stop when it has been asked this many times.
pub fn after_polls(mut polls: u32) -> impl FnMut() -> bool {
    move || {
        polls = polls.saturating_sub(1);
        polls == 0
    }
}
