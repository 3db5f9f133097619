use gridfold_domain::line::{LineBoard, LineRules, Placement, Side};
use gridfold_domain::*;

use crate::support::*;

const SIDE_STACKER: LineRules = LineRules::SIDE_STACKER;

#[test]
fn a_piece_from_the_right_rests_against_its_neighbour() {
    let before = cells("_______ ox____o x_____x x_____o o______ _______ _______");
    let mut board = LineBoard::from_position(SIDE_STACKER, &before).unwrap();

    board.play(&Move::Stack { row: 2, side: Side::Right }).unwrap();

    assert_eq!(board.cells()[14..21], cells("x____xx"));
}

#[test]
fn a_full_row_or_column_names_the_ones_with_room() {
    let stacked = board_after(SIDE_STACKER, "3L 3L 3L 3L 3L 3L 3R");
    let dropped = board_after(LineRules::CONNECT_FOUR, "4 4 4 4 4 4");

    assert_eq!(
        stacked.landing(&Move::Stack { row: 3, side: Side::Left }).unwrap_err().to_string(),
        "Row 3 is full. Rows with room: 0, 1, 2, 4, 5, 6."
    );
    assert_eq!(
        dropped.landing(&Move::Drop(3)).unwrap_err().argument("open"),
        Some("1, 2, 3, 5, 6, 7")
    );
}

#[test]
fn each_illegal_move_has_its_own_reason() {
    let stack = |row| Move::Stack { row, side: Side::Left };
    let (anywhere, drop) = (LineRules::TIC_TAC_TOE, LineRules::CONNECT_FOUR);
    let cases = [
        (anywhere, "a1", Move::Place(cell("a1")), "cell-taken"),
        (anywhere, "", Move::Place(cell("d1")), "off-board"),
        (anywhere, "", Move::Place(Cell::new(i32::MAX, i32::MIN)), "off-board"),
        (anywhere, "", Move::Drop(0), "wrong-kind-of-move"),
        (anywhere, "a1 b1 a2 b2 a3", Move::Place(cell("c3")), "game-over"),
        (SIDE_STACKER, "", Move::Place(cell("b1")), "cell-unsupported"),
        (SIDE_STACKER, "", stack(7), "no-such-row"),
        (SIDE_STACKER, "", Move::Fire(cell("a1")), "wrong-kind-of-move"),
        (drop, "", Move::Place(cell("a1")), "cell-unsupported"),
        (drop, "", Move::Drop(-1), "no-such-column"),
        (drop, "", stack(0), "wrong-kind-of-move"),
    ];
    for (rules, moves, play, reason) in cases {
        assert_eq!(why(board_after(rules, moves).landing(&play)), reason, "{play:?}");
    }
}

#[test]
fn a_line_on_the_last_empty_cell_wins_and_two_lines_both_count() {
    let board = board_after(LineRules::TIC_TAC_TOE, "a1 b1 c1 a2 a3 c2 c3 b3 b2");

    let outcome = board.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(Seat::First), OutcomeReason::Line));
    assert_eq!(outcome.winning_cells, ["a1", "c1", "b2", "a3", "c3"].map(cell));
    assert_eq!(board.winning_lines(), [(cell("a1"), cell("c3")), (cell("c1"), cell("a3"))]);
    assert_eq!(board.playable_cells(), []);
}

#[test]
fn undo_reopens_a_finished_game() {
    let mut board = board_after(LineRules::TIC_TAC_TOE, "a1 b1 a2 b2 a3");

    assert_eq!(board.undo().unwrap().cell, cell("a3"));

    assert_eq!(board, board_after(LineRules::TIC_TAC_TOE, "a1 b1 a2 b2"));
    assert_eq!(board.history().len(), 4);
    assert_eq!(LineBoard::new(SIDE_STACKER).undo(), None);
}

#[test]
fn pointing_at_a_cell_means_its_column_or_the_nearer_end_of_its_row() {
    let towards = |rules, label| LineBoard::new(rules).move_towards(cell(label));

    assert_eq!(towards(LineRules::CONNECT_FOUR, "c1"), Move::Drop(2));
    assert_eq!(towards(SIDE_STACKER, "c2"), Move::Stack { row: 1, side: Side::Left });
    assert_eq!(towards(SIDE_STACKER, "e2"), Move::Stack { row: 1, side: Side::Right });
    assert_eq!(towards(SIDE_STACKER, "g2"), Move::Place(cell("g2")));
    assert_eq!(towards(LineRules::GOMOKU, "h8"), Move::Place(cell("h8")));
}

#[test]
fn boards_have_3_to_19_cells_a_side_and_a_line_that_fits() {
    let rules = |rows, columns, line| LineRules::new(Placement::Drop, rows, columns, line);

    assert!(rules(3, 19, 19).is_ok());
    assert_eq!(rules(2, 5, 3).unwrap_err().to_string(), "A board has 3 to 19 rows, not 2.");
    assert_eq!(rules(5, 20, 3).unwrap_err().field, ["columns"]);
    assert_eq!(why(rules(5, 6, 7)), "line-out-of-range");
    assert_eq!(why(rules(5, 6, 2)), "line-out-of-range");
}
