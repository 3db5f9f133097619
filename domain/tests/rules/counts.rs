//! Counts of games and positions that are known from elsewhere.

use std::collections::HashSet;

use gridfold_domain::line::{LineBoard, LineRules};
use gridfold_domain::{Move, Seat};

/// Visits every position that `plies` more moves can reach, once for each way to reach it.
fn walk(board: &mut LineBoard, plies: usize, visit: &mut impl FnMut(&LineBoard)) {
    visit(board);
    for cell in if plies > 0 { board.playable_cells() } else { Vec::new() } {
        board.play(&Move::Place(cell)).unwrap();
        walk(board, plies - 1, visit);
        board.undo();
    }
}

#[test]
fn tic_tac_toe_has_255_168_games_and_5_478_positions() {
    let (mut results, mut positions) = ([0; 3], HashSet::new());

    walk(&mut LineBoard::new(LineRules::TIC_TAC_TOE), 9, &mut |board| {
        positions.insert(board.cells().to_vec());
        if let Some(outcome) = board.outcome() {
            results[outcome.winner.map_or(2, |seat: Seat| seat as usize)] += 1;
        }
    });

    assert_eq!(results, [131_184, 77_904, 46_080]);
    assert_eq!(positions.len(), 5_478);
}

#[test]
fn connect_four_has_the_known_positions_at_each_ply() {
    let mut boards = vec![LineBoard::new(LineRules::CONNECT_FOUR)];
    let mut counts = vec![1];
    for _ in 0..8 {
        let (mut seen, mut next) = (HashSet::new(), Vec::new());
        for mut board in boards {
            let pieces = board.piece_count();
            walk(&mut board, 1, &mut |after| {
                if after.piece_count() > pieces && seen.insert(after.cells().to_vec()) {
                    next.push(after.clone());
                }
            });
        }
        counts.push(next.len());
        boards = next;
    }

    assert_eq!(counts, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
}

#[test]
fn side_stacker_has_the_known_sequences_of_each_length() {
    let mut counts = [0; 6];

    walk(&mut LineBoard::new(LineRules::SIDE_STACKER), 5, &mut |board| {
        counts[board.piece_count()] += board.playable_cells().len();
    });

    assert_eq!(counts, [14, 196, 2_744, 38_416, 537_824, 7_529_536]);
}
