//! Games whose results are known.

use domain::Seat;
use domain::line::{LineBoard, LineRules, Placement};
use gridfold_engine::{Attempt, ProofNumberSearch, Prover, Verdict};

use crate::boards::{after, rules};

const TABLE_BYTES: usize = 64 << 20;

fn verdict(rules: LineRules) -> Verdict {
    Prover::new(rules, TABLE_BYTES).solve(&LineBoard::new(rules), || false).verdict
}

#[test]
fn the_drawn_m_n_k_games_are_draws() {
    for (m, n, k) in [(3, 3, 3), (4, 4, 4), (5, 5, 4)] {
        assert_eq!(verdict(rules(Placement::Anywhere, m, n, k)), Verdict::Draw, "{m},{n},{k}");
    }
}

#[test]
fn the_won_m_n_k_games_are_wins() {
    for (m, n, k) in [(4, 3, 3), (4, 4, 3), (6, 5, 4)] {
        assert_eq!(verdict(rules(Placement::Anywhere, m, n, k)), Verdict::Win, "{m},{n},{k}");
    }
}

#[test]
fn both_searches_find_no_win_in_small_side_stacker() {
    for (rows, columns) in [(4, 4), (4, 5)] {
        let rules = rules(Placement::Sides, rows, columns, 4);
        let mut search = ProofNumberSearch::new(&LineBoard::new(rules), TABLE_BYTES).unwrap();

        assert_eq!(verdict(rules), Verdict::Draw);
        assert_eq!(search.run(|| false), Attempt::NoWin);
    }
}

#[test]
fn a_win_counts_only_within_its_plies() {
    let board = after(LineRules::CONNECT_FOUR, "4 4 5 5");
    let mut prover = Prover::new(LineRules::TIC_TAC_TOE, TABLE_BYTES);
    let mut wins = |seat, plies| prover.wins_within(&board, seat, plies, || false);

    assert_eq!(wins(Seat::First, 2), Some(false));
    assert_eq!(wins(Seat::First, 3), Some(true));
    assert_eq!(wins(Seat::Second, 8), Some(false));
}

#[test]
fn a_stopped_proof_claims_nothing() {
    let board = LineBoard::new(LineRules::SIDE_STACKER);
    let mut prover = Prover::new(board.rules(), TABLE_BYTES);

    assert_eq!(prover.solve(&board, || true).verdict, Verdict::Unknown);
    assert_eq!(prover.wins_within(&board, Seat::First, 49, || true), None);
    assert_eq!(ProofNumberSearch::new(&board, TABLE_BYTES).unwrap().run(|| true), Attempt::Stopped);
}

#[test]
fn a_proof_carries_on_from_what_was_saved() {
    for rules in [
        rules(Placement::Sides, 4, 6, 4),
        rules(Placement::Anywhere, 5, 5, 4),
        LineRules::CONNECT_FOUR,
    ] {
        let board = if rules == LineRules::CONNECT_FOUR {
            after(rules, "4 4 4 4 4 4 1 7 1 7")
        } else {
            LineBoard::new(rules)
        };
        let (mut first, mut resumed) =
            (Prover::new(rules, TABLE_BYTES), Prover::new(rules, TABLE_BYTES));
        let result = first.solve(&board, || false);

        resumed.restore(&first.save());

        assert_eq!(resumed.solve(&board, || false), result);
        assert!(
            resumed.nodes() < first.nodes() / 4,
            "{rules}: {} of {}",
            resumed.nodes(),
            first.nodes()
        );
    }
}
