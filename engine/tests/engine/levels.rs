use domain::line::{LineBoard, LineRules, Placement};
use domain::{Board, Cell, Move, Seat};
use gridfold_engine::{Level, analyse, best_cell, computer_move};

use crate::boards::{PLACEMENTS, after, rules};

fn level(number: i32) -> Level {
    Level::new(number).unwrap()
}

fn choice(board: &LineBoard, level: Level, seed: u64) -> Cell {
    best_cell(&board.clone().into(), level, seed, || false).unwrap()
}

/// The wins of `upper` less its losses, with the seats swapped after each game.
fn lead(rules: LineRules, upper: Level, lower: Level, games: u64) -> i32 {
    let play = |seed| {
        let (mut board, seat) = (LineBoard::new(rules), Seat::after(seed as usize));
        while let Some(turn) = board.turn() {
            let level = if turn == seat { upper } else { lower };
            board.play(&Move::Place(choice(&board, level, seed))).unwrap();
        }
        board.outcome().unwrap().winner.map_or(0, |winner| if winner == seat { 1 } else { -1 })
    };
    (0..games).map(play).sum()
}

#[test]
fn a_level_is_from_1_to_8() {
    assert_eq!(Level::all().map(Level::get).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    for number in [0, 9, -1, 257] {
        let message = format!("The computer's level must be from 1 to 8, not {number}.");
        assert_eq!(Level::new(number).unwrap_err().to_string(), message);
        assert!(serde_json::from_str::<Level>(&number.to_string()).is_err());
    }
    assert_eq!(serde_json::to_string(&level(3)).unwrap(), "3");
    assert_eq!(serde_json::from_str::<Level>("3").unwrap(), level(3));
}

/// Tries every reply, and every move that level 8 might pick under any seed: it picks among the
/// moves that are proven best. Returns the number of games.
fn never_loses(board: &mut LineBoard, computer: Seat) -> u32 {
    let Some(turn) = board.turn() else {
        assert_ne!(board.outcome().unwrap().winner, Some(computer.other()), "{board:?}");
        return 1;
    };
    let mut cells = board.playable_cells();
    if turn == computer {
        let analysis = analyse(&board.clone().into(), || false);
        let best = analysis.cells.iter().filter(|it| it.evaluation == analysis.evaluation);
        cells = best.map(|it| it.cell).collect();
        assert!(cells.contains(&choice(board, Level::MAX, board.history().len() as u64)));
    }
    let follow = |cell| {
        board.play(&Move::Place(cell)).unwrap();
        let games = never_loses(board, computer);
        board.undo();
        games
    };
    cells.into_iter().map(follow).sum()
}

#[test]
fn level_8_never_loses_tic_tac_toe() {
    for seat in Seat::BOTH {
        assert!(never_loses(&mut LineBoard::new(LineRules::TIC_TAC_TOE), seat) > 1_000);
    }
}

#[test]
fn each_level_beats_the_one_below_at_side_stacker() {
    for (upper, games) in [(2, 60), (3, 60), (4, 60), (5, 60), (6, 40), (7, 16), (8, 6)] {
        let lead = lead(LineRules::SIDE_STACKER, level(upper), level(upper - 1), games);
        assert!(lead > 0, "level {upper} leads by {lead} after {games} games");
    }
}

#[test]
fn a_strong_level_beats_a_weak_one_at_gomoku_from_either_seat() {
    assert_eq!(lead(LineRules::GOMOKU, level(6), level(2), 4), 4);
}

#[test]
fn low_levels_overlook_threats_and_diagonal_ones_most() {
    let misses = |moves, number| {
        let board = after(LineRules::TIC_TAC_TOE, moves);
        let block = Cell::from_label("c3").unwrap();
        (0..300).filter(|&seed| choice(&board, level(number), seed) != block).count()
    };
    let (diagonal, straight) = ("a1 b1 b2", "c1 b2 c2");

    assert!(misses(diagonal, 1) > misses(straight, 1));
    assert!(misses(diagonal, 1) > misses(diagonal, 2));
    assert!(misses(diagonal, 2) > misses(diagonal, 3));
    assert_eq!(misses(diagonal, 5), 0);
}

#[test]
fn every_level_takes_a_win_that_is_on_the_board() {
    let board = after(LineRules::GOMOKU, "d4 a1 e5 a2 f6 a3 g7 c3");
    for level in Level::all() {
        for seed in 0..10 {
            assert_eq!(Some(choice(&board, level, seed)), Cell::from_label("h8"));
        }
    }
}

#[test]
fn strong_levels_stop_an_open_three_at_gomoku() {
    let board = after(LineRules::GOMOKU, "g8 a1 h8 o15 i8");
    for number in 5..=8 {
        assert!(["f8", "j8"].contains(&choice(&board, level(number), 0).to_string().as_str()));
    }
}

#[test]
fn the_seed_decides_the_move() {
    let board = LineBoard::new(LineRules::SIDE_STACKER);
    let choices = || (0..8).map(|seed| choice(&board, level(6), seed)).collect::<Vec<_>>();

    assert_eq!(choices(), choices());
    assert!(choices().iter().any(|&cell| cell != choice(&board, level(6), 0)));
}

#[test]
fn a_player_that_is_stopped_at_once_still_plays_whole_legal_games() {
    for placement in PLACEMENTS {
        for (rows, columns, in_a_row) in [(3, 19, 19), (19, 3, 3), (19, 19, 5), (19, 19, 19)] {
            let mut board = LineBoard::new(rules(placement, rows, columns, in_a_row));
            for level in Level::all().cycle() {
                let Some(cell) = best_cell(&board.clone().into(), level, 0, || true) else { break };
                board.play(&Move::Place(cell)).unwrap();
            }
            assert!(board.outcome().is_some());
        }
    }
}

#[test]
fn the_computer_waits_for_its_turn() {
    let board = Board::Line(after(rules(Placement::Drop, 4, 4, 3), "1"));

    assert_eq!(computer_move(&board, Seat::First, Level::MIN, 0, || false), None);
    assert!(computer_move(&board, Seat::Second, Level::MIN, 0, || false).is_some());
}
