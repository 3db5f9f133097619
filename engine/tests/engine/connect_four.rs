use std::path::Path;

use gridfold_engine::connect_four::{Position, Solver};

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
