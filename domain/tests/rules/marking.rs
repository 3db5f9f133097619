use std::collections::BTreeMap;

use gridfold_domain::marking::{Mark, MarkingBoard, MarkingRules};
use gridfold_domain::*;

use crate::support::*;

pub fn rules() -> MarkingRules {
    MarkingRules::new(10, vec![ship("Destroyer", "b8 b7"), ship("", "j10")]).unwrap()
}

#[test]
fn a_ship_is_sunk_exactly_while_all_its_cells_are_red() {
    let mut board = MarkingBoard::new(rules());
    for label in ["b7", "b7", "b8", "b8", "a1", "a1"] {
        board.cycle(cell(label)).unwrap();
    }
    assert!(board.is_sunk(board.ship_at(cell("b7")).unwrap()));
    assert_eq!((board.sunk_count(), board.all_sunk(), board.mark_count()), (1, false, 3));

    assert_eq!(board.cycle(cell("j10")), Ok(Some(Mark::White)));
    assert_eq!(board.cycle(cell("j10")), Ok(Some(Mark::Red)));
    assert!(board.all_sunk());

    assert_eq!(board.cycle(cell("b7")), Ok(None));
    assert_eq!((board.sunk_count(), board.all_sunk()), (1, false));
}

#[test]
fn an_area_selects_its_marks_and_the_ships_that_reach_into_it() {
    let mut board = MarkingBoard::new(rules());
    for label in ["a7", "b7", "d7", "c6", "c8"] {
        board.cycle(cell(label)).unwrap();
    }
    let area = Area::between(cell("c7"), cell("b6"));

    assert_eq!(
        board.marks_in(area).map(|(cell, _)| cell.to_string()).collect::<Vec<_>>(),
        ["c6", "b7"]
    );
    assert_eq!(board.ships_in(area).map(|ship| &ship.name).collect::<Vec<_>>(), ["Destroyer"]);
    assert_eq!(board.check_area(board.area()), Ok(()));
    assert_eq!(why(board.check_area(Area::whole(11, 10))), "area-off-board");
    assert_eq!(
        why(board.check_area(Area { top_left: cell("b2"), bottom_right: cell("a1") })),
        "area-inverted"
    );
}

#[test]
fn a_wide_board_agrees_with_a_plain_map_of_its_marks() {
    let rules = MarkingRules::new(100, vec![ship("", "a1")]).unwrap();
    let (mut board, mut plain) = (MarkingBoard::new(rules.clone()), BTreeMap::new());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let [cell, one, other] = [(); 3].map(|()| Cell::new(random.i32(0..3), random.i32(0..100)));
        let mark = [None, Some(Mark::White), Some(Mark::Red)][random.usize(..3)];
        board.set(cell, mark).unwrap();
        match mark {
            Some(mark) => plain.insert(cell, mark),
            None => plain.remove(&cell),
        };

        let area = Area::between(one, other);
        let inside = plain.clone().into_iter().filter(|&(cell, _)| area.contains(cell));
        assert_eq!(board.marks_in(area).collect::<Vec<_>>(), inside.collect::<Vec<_>>());
        assert_eq!((board.mark_at(cell), board.mark_count()), (mark, plain.len()));
    }
    assert_eq!(board.mark_at(Cell::new(0, -1)), None);

    plain.into_keys().for_each(|cell| board.set(cell, None).unwrap());
    assert_eq!(board, MarkingBoard::new(rules));
}

#[test]
fn online_it_has_one_seat_and_does_not_end_when_all_are_sunk() {
    let mut table = TestGame::open(settings(Rules::Marking(rules())));
    assert_eq!(table.refusal(BEN, Action::Join), "game-full");
    assert_eq!(table.refusal(ANN, Action::Offer(OfferKind::Draw)), "needs-two-seats");
    assert_eq!(table.refusal(ANN, Action::Play(Move::Mark(cell("k1")))), "off-board");
    assert_eq!(table.refusal(ANN, place("a1")), "wrong-kind-of-move");
    for label in ["b7", "b8", "j10"].repeat(2) {
        table.act(ANN, Action::Play(Move::Mark(cell(label))));
    }
    assert!(!table.game.board().is_under_way() && table.game.deadline().is_none());
    assert_eq!(table.wait(999 * DAY).game.status(), Status::Playing);

    table.act(ANN, Action::ResetBoard);

    assert_eq!(table.game.board(), &Board::Marking(MarkingBoard::new(rules())));
    assert_eq!(table.act(ANN, Action::Resign).result(), Some((None, OutcomeReason::Aborted)));
}

#[test]
fn a_boards_ships_make_the_same_board_again() {
    let ships = rules().ships().iter().cloned().map(ShipDraft::from).collect();
    assert_eq!(MarkingRules::new(10, ships), Ok(rules()));
}

#[test]
fn a_bad_ship_is_refused_by_name_and_cell() {
    let message =
        |second| MarkingRules::new(10, vec![ship("Tug", "a1 a2"), second]).unwrap_err().to_string();

    assert_eq!(message(ship("Raft", "b2 a2")), "Raft overlaps Tug at cell a2 (row 1, column 0).");
    assert_eq!(
        message(ship("Raft", "k1")),
        "Raft has cell k1 (row 0, column 10), which is off the 10 x 10 board."
    );
    assert_eq!(message(ship("", "c3 c3")), "Ship 2 lists cell c3 (row 2, column 2) twice.");
    assert_eq!(message(ship("Raft", "")), "Raft has no cells.");
    assert_eq!(
        message(ship("a\nb", "c3")),
        "The name of ship 2 must be one line of 1 to 60 characters."
    );
}

#[test]
fn the_limits_are_1_000_cells_a_side_and_10_000_ships() {
    let ships = |count, length: i32| {
        let cells =
            |n: i32| (0..length).map(|part| Cell::new(n / 20, n % 20 * 50 + part)).collect();
        (0..count).map(|n| ShipDraft { name: None, cells: cells(n) }).collect()
    };

    assert_eq!(
        Rules::Marking(MarkingRules::new(1000, ships(10_000, 10)).unwrap()).stored_cells(),
        100_000
    );
    assert_eq!(why(MarkingRules::new(1000, ships(10_000, 11))), "fleet-cells");
    assert_eq!(why(MarkingRules::new(1000, ships(10_001, 1))), "ship-count");
    assert_eq!(why(MarkingRules::new(1001, ships(1, 1))), "size-out-of-range");
    assert_eq!(why(MarkingRules::classic(4, 0)), "size-out-of-range");
    assert_eq!(MarkingRules::classic(1000, 0).unwrap().ships().len(), 5);
}
