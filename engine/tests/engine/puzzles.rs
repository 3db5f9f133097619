use std::collections::HashSet;

use domain::line::{LineBoard, LineRules};
use domain::puzzle::{MOVES_TO_WIN, PRESETS, Progress, Puzzle, Streak, daily, lines_of};
use domain::{Cell, Move};
use gridfold_engine::{Prover, SHIPPED_PUZZLES};

use crate::boards::after;

fn with<T>(board: &mut LineBoard, cell: Cell, then: impl FnOnce(&mut LineBoard) -> T) -> T {
    board.play(&Move::Place(cell)).unwrap();
    let result = then(board);
    board.undo();
    result
}

/// Brute force over the rules in `domain`: whether this move wins, as the first of at most `moves`.
/// The replies that last refuted a move are tried first, which changes nothing but the time.
fn wins(board: &mut LineBoard, cell: Cell, moves: u16, hints: &mut [Vec<Cell>]) -> bool {
    with(board, cell, |board| match board.outcome() {
        Some(outcome) => outcome.winner.is_some(),
        None if moves == 1 => false,
        None => {
            let ([replies, attacks], deeper) = hints.split_first_chunk_mut().unwrap();
            !any_move(board, replies, |board, reply| {
                with(board, reply, |board| {
                    board.outcome().is_some()
                        || !any_move(board, attacks, |board, next| {
                            wins(board, next, moves - 1, deeper)
                        })
                })
            })
        }
    })
}

fn any_move(
    board: &mut LineBoard,
    order: &mut [Cell],
    mut is_it: impl FnMut(&mut LineBoard, Cell) -> bool,
) -> bool {
    let found = order.iter().position(|&cell| board.is_playable(cell) && is_it(board, cell));
    found.inspect(|&place| order[..=place].rotate_right(1)).is_some()
}

fn confirm(puzzle: &Puzzle) {
    let mut board = puzzle.board().clone();
    let mut hints = vec![board.rules().cells().collect::<Vec<_>>(); 8];
    for (step, moves) in puzzle.solution().chunks(2).zip((2..=puzzle.moves_to_win()).rev()) {
        let mut winning = |moves| {
            let cells = board.playable_cells().into_iter();
            cells.filter(|&cell| wins(&mut board, cell, moves, &mut hints)).collect::<Vec<_>>()
        };
        assert_eq!((winning(moves), winning(moves - 1)), (vec![step[0]], vec![]), "{puzzle}");
        step.iter().for_each(|&cell| _ = board.play(&Move::Place(cell)).unwrap());
    }
}

#[test]
fn brute_force_confirms_the_short_puzzles_of_all_three_games() {
    let all = usize::MAX;
    for (preset, moves, count) in
        [(0, 2, all), (0, 3, all), (0, 4, 20), (1, 2, all), (1, 3, all), (2, 2, all), (2, 3, 3)]
    {
        let lines: Vec<_> = lines_of(SHIPPED_PUZZLES, PRESETS[preset], moves).take(count).collect();
        assert!(!lines.is_empty());
        lines.iter().for_each(|line| confirm(&Puzzle::read(line).unwrap()));
    }
}

#[test]
fn each_game_ships_500_different_puzzles_of_every_length() {
    let puzzles: Vec<_> = SHIPPED_PUZZLES.lines().map(|line| Puzzle::read(line).unwrap()).collect();

    assert_eq!(puzzles.iter().map(Puzzle::id).collect::<HashSet<_>>().len(), puzzles.len());
    for preset in PRESETS {
        let counts: Vec<_> =
            MOVES_TO_WIN.map(|it| lines_of(SHIPPED_PUZZLES, preset, it).count()).collect();
        assert!(
            counts.iter().sum::<usize>() >= 500 && !counts.contains(&0),
            "{preset:?}: {counts:?}"
        );
    }
}

fn puzzle_after(columns: &str) -> Option<Puzzle> {
    Prover::new(LineRules::CONNECT_FOUR, 1 << 20)
        .puzzle(&after(LineRules::CONNECT_FOUR, columns), 1 << 20)
}

#[test]
fn a_position_is_a_puzzle_only_with_one_winning_move() {
    assert_eq!(puzzle_after("2 2 3 3").unwrap().solution()[0].to_string(), "d6");
    assert_eq!(puzzle_after("4 4 5 5"), None, "both 3 and 6 win");
    assert_eq!(puzzle_after("4 4 5 5 6 6"), None, "a win in 1 is no puzzle");
}

#[test]
fn a_mirror_image_has_the_same_stored_id() {
    let id = |columns| puzzle_after(columns).unwrap().id();

    assert_eq!([id("2 2 3 3"), id("6 6 5 5"), id("3 3 2 2")], ["263addc962848d87"; 3]);
    assert_ne!(id("2 2 3 3"), id("2 7 3 7"));
}

#[test]
fn a_try_is_judged_move_by_move() {
    let puzzle = Puzzle::read("connect-four b6 b5 c6 c5 / d6 a6 e6").unwrap();
    let judge = |columns: &[i32]| {
        puzzle.judge(&columns.iter().map(|it| Move::Drop(it - 1)).collect::<Vec<_>>())
    };

    assert_eq!(judge(&[4]), Ok(Progress::Continue(Cell::from_label("a6"))));
    assert_eq!(judge(&[4, 5]), Ok(Progress::Solved));
    assert_eq!([judge(&[5]), judge(&[4, 7])], [Ok(Progress::Failed), Ok(Progress::Failed)]);
    assert!(judge(&[4, 9]).is_err());
}

#[test]
fn a_year_has_a_different_puzzle_each_day_and_a_missed_day_ends_a_streak() {
    let ids: HashSet<_> =
        (20_000..20_365).map(|day| daily(SHIPPED_PUZZLES, day).unwrap().id()).collect();
    let streak = Streak::default().solved(10).solved(11).solved(11);

    assert_eq!(ids.len(), 365);
    assert_eq!([11, 12, 13].map(|day| streak.on(day)), [2, 2, 0]);
    assert_eq!(streak.solved(13).on(13), 1);
}
