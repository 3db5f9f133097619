use std::path::Path;

use domain::Move;
use domain::line::LineRules;
use fastrand::Rng;
use gridfold_engine::connect_four::{Position, Solver, book, score_of};
use gridfold_engine::{Level, Prover, Verdict, analyse, best_cell};

use crate::boards::{after, random_position};
use crate::minimax::{Minimax, result};

/// Solves the first positions of one of Pascal Pons's sets, with one table for them all.
fn check_set(name: &str, count: usize) {
    let folder = std::env::var("GRIDFOLD_REFERENCE")
        .expect("GRIDFOLD_REFERENCE must name the folder that holds connect-four/Test_*");
    let path = Path::new(&folder).join("connect-four").join(name);
    let set = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    assert_eq!(set.lines().count(), 1_000);
    let mut solver = Solver::new();
    for line in set.lines().take(count) {
        let (position, score) = line.split_once(' ').unwrap();
        assert_eq!(solver.score(&position.parse().unwrap()).to_string(), score, "{position}");
    }
}

#[test]
#[ignore = "needs GRIDFOLD_REFERENCE"]
fn the_quick_sets_get_their_published_scores() {
    for name in ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"] {
        check_set(name, 1_000);
    }
}

#[test]
#[ignore = "needs GRIDFOLD_REFERENCE"]
fn long_games_from_the_opening_get_their_published_scores() {
    check_set("Test_L1_R2", 15);
}

#[test]
fn a_score_counts_the_stones_that_the_winner_has_left() {
    let mut solver = Solver::new();
    let mut score = |columns: &str| solver.score(&columns.parse().unwrap());

    assert_eq!(score("4455"), 18);
    assert_eq!(score("44553"), -18);
    assert_eq!(score("121212"), 18);
    assert_eq!(score("1212327"), 18);
}

#[test]
fn a_reset_solver_does_the_same_work_again() {
    let (mut solver, position) = (Solver::new(), "444444332".parse().unwrap());
    let first = (solver.score(&position), solver.nodes());

    solver.reset();

    assert_eq!(solver.nodes(), 0);
    assert_eq!((solver.score(&position), solver.nodes()), first);
}

#[test]
fn a_bad_position_names_the_move_at_fault() {
    let error = |columns: &str| columns.parse::<Position>().unwrap_err().to_string();

    assert_eq!(error("448"), "move 3 is '8', but a move is a column from 1 to 7");
    assert_eq!(error("0"), "move 1 is '0', but a move is a column from 1 to 7");
    assert_eq!(error("4é"), "move 2 is 'é', but a move is a column from 1 to 7");
    assert_eq!(error("4444444"), "move 7 is in column 4, which is full");
    assert_eq!(error("1212121"), "move 7 ends the game, so there is nothing to solve");
    assert_eq!(error("12121213"), "move 7 ends the game, so there is nothing to solve");
}

#[test]
#[ignore = "needs GRIDFOLD_REFERENCE"]
fn the_book_has_the_published_score_of_every_opening_in_the_sets() {
    let folder = Path::new(&std::env::var("GRIDFOLD_REFERENCE").unwrap()).join("connect-four");
    let sets = ["Test_L1_R1", "Test_L1_R2", "Test_L1_R3"]
        .map(|it| std::fs::read_to_string(folder.join(it)).unwrap());
    let lines = sets.iter().flat_map(|set| set.lines()).map(|line| line.split_once(' ').unwrap());
    let openings: Vec<_> = lines.filter(|(columns, _)| columns.len() <= 8).collect();

    assert!(openings.len() > 1_000);
    for (columns, score) in openings {
        assert_eq!(
            columns.parse::<Position>().unwrap().book_score(),
            score.parse().ok(),
            "{columns}"
        );
    }
}

#[test]
fn the_empty_board_is_analysed_exactly_with_no_time_at_all() {
    use Verdict::{Draw, Loss, Win};
    let mut cells = analyse(&after(LineRules::CONNECT_FOUR, "").into(), || true).cells;
    cells.sort_by_key(|it| it.cell);

    let results: Vec<_> =
        cells.iter().map(|it| (it.evaluation.verdict, it.evaluation.plies_to_end)).collect();

    let left = [(Loss, Some(40)), (Loss, Some(42)), (Draw, None)];
    assert_eq!(results, [&left[..], &[(Win, Some(41))], &[left[2], left[1], left[0]]].concat());
}

#[test]
fn level_8_keeps_the_exact_result_on_every_move_of_a_game() {
    let mut prover = Prover::new(LineRules::CONNECT_FOUR, 64 << 20);
    for (seed, opening) in (0..).zip(["", "1", "3 4 7"]) {
        let mut board = after(LineRules::CONNECT_FOUR, opening);
        let mut expected = book::score(&board).unwrap();
        while let Some(cell) = best_cell(&board.clone().into(), Level::MAX, seed, || false) {
            board.play(&Move::Place(cell)).unwrap();
            expected = -expected;
            if board.outcome().is_none() {
                let score = book::score(&board)
                    .unwrap_or_else(|| score_of(&board, prover.solve(&board, || false)));
                assert_eq!(score, expected, "{board:?}");
            }
        }
    }
}

#[test]
fn the_rules_of_zugzwang_agree_with_minimax() {
    let (mut rng, mut minimax) = (Rng::with_seed(4), Minimax::default());
    for empty in (8..=13).cycle().take(300) {
        let mut board = random_position(LineRules::CONNECT_FOUR, empty, &mut rng);

        let solved = Prover::new(board.rules(), 1 << 16).solve(&board, || false);

        assert_eq!(
            (solved.verdict, solved.plies_to_end),
            result(minimax.position(&mut board)),
            "{board:?}"
        );
    }
}

#[test]
fn threads_that_share_a_table_get_the_same_scores() {
    for columns in ["12345671", "4444327", "33447766", "7654321"] {
        let position: Position = columns.parse().unwrap();

        let score = Solver::new().score_on_threads(&position, 3, || {});

        assert_eq!(Some(score), position.book_score(), "{columns}");
    }
}
