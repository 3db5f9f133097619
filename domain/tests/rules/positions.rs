use gridfold_domain::line::{LineBoard, LineRules, Placement};
use gridfold_domain::{Move, Seat};

use crate::support::*;

fn small(placement: Placement) -> LineRules {
    LineRules::new(placement, 3, 3, 3).unwrap()
}

/// Of all 19,683 ways to fill a 3 x 3 board, exactly those that play can reach are accepted.
#[test]
fn a_position_is_accepted_exactly_when_play_reaches_it() {
    for placement in [Placement::Anywhere, Placement::Sides, Placement::Drop] {
        let rules = small(placement);
        let mut reached = std::collections::HashMap::new();
        let mut open = vec![LineBoard::new(rules)];
        while let Some(board) = open.pop() {
            if reached.insert(board.cells().to_vec(), board.outcome().cloned()).is_none() {
                open.extend(board.playable_cells().into_iter().map(|cell| {
                    let mut next = board.clone();
                    next.play(&Move::Place(cell)).unwrap();
                    next
                }));
            }
        }
        for number in 0..3_usize.pow(9) {
            let contents = [None, Some(Seat::First), Some(Seat::Second)];
            let cells: Vec<_> =
                (0..9).map(|place| contents[number / 3_usize.pow(place) % 3]).collect();

            let read = LineBoard::from_position(rules, &cells).ok();

            let outcome = read.map(|board| board.outcome().cloned());
            assert_eq!(outcome.as_ref(), reached.get(&cells), "{placement:?} {cells:?}");
        }
    }
}

#[test]
fn every_position_of_a_long_game_on_a_large_board_is_accepted() {
    let mut rng = fastrand::Rng::with_seed(1);
    for placement in [Placement::Sides, Placement::Drop] {
        let mut board = LineBoard::new(LineRules::new(placement, 19, 19, 9).unwrap());
        while let Some(cell) = rng.choice(board.playable_cells()) {
            board.play(&Move::Place(cell)).unwrap();
            if board.piece_count().is_multiple_of(60) || board.outcome().is_some() {
                let read = LineBoard::from_position(board.rules(), board.cells()).unwrap();
                assert_eq!(read.turn(), board.turn());
            }
        }
    }
}

#[test]
fn an_impossible_position_says_what_is_wrong() {
    let cases = [
        (Placement::Anywhere, "x_", "position-size"),
        (Placement::Anywhere, "xx_ ___ ___", "position-counts"),
        (Placement::Anywhere, "xxx ooo ___", "position-two-winners"),
        (Placement::Anywhere, "xxx oo_ o__", "position-played-on"),
        (Placement::Sides, "_x_ ___ ___", "position-floating"),
        (Placement::Drop, "___ x__ o__", "position-unreachable"),
    ];
    for (placement, picture, reason) in cases {
        assert_eq!(why(LineBoard::from_position(small(placement), &cells(picture))), reason);
    }
}

#[test]
fn a_link_cannot_name_the_wrong_turn_or_winner() {
    let playing = board_after(LineRules::TIC_TAC_TOE, "a1");
    let won = board_after(LineRules::TIC_TAC_TOE, "a1 b1 a2 b2 a3");

    assert_eq!(playing.check_claims(Some(Seat::Second), Some(None)), Ok(()));
    assert_eq!(won.check_claims(Some(Seat::First), None), Ok(()));
    assert_eq!(why(playing.check_claims(Some(Seat::First), None)), "position-turn");
    assert_eq!(why(playing.check_claims(None, Some(Some(Seat::First)))), "position-no-winner");
    assert_eq!(why(won.check_claims(None, Some(Some(Seat::Second)))), "position-winner");
}
