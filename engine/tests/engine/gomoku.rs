use domain::Move;
use domain::line::{LineBoard, LineRules, Placement};
use gridfold_engine::gomoku::{Engine, Weights, brain};
use gridfold_engine::{Level, SHIPPED_PUZZLES, best_cell};

use crate::boards::{after, after_polls, rules};

fn conversation(commands: &str) -> Vec<String> {
    let mut output = Vec::new();
    brain::run(commands.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

#[test]
fn it_sees_the_win_in_each_of_the_longest_puzzles() {
    let lines = domain::puzzle::lines_of(SHIPPED_PUZZLES, domain::Preset::Gomoku, 6);
    for puzzle in lines.take(20).map(|line| domain::puzzle::Puzzle::read(line).unwrap()) {
        let mut engine = Engine::for_board(puzzle.board(), Weights::shipped());

        let cell = engine.best_move_within(1_000_000);

        // A forced block is played with no search, and so with no score.
        assert!(engine.score() > 20_000 || cell == puzzle.solution()[0], "{puzzle}");
    }
}

#[test]
fn level_8_beats_level_7_from_either_seat_on_a_fraction_of_its_work() {
    for (seed, seat) in (0..4).zip(domain::Seat::BOTH.into_iter().cycle()) {
        let mut board = after(LineRules::GOMOKU, "c3 h8");
        while let Some(turn) = board.turn() {
            let (level, polls) = if turn == seat { (8, 100) } else { (7, u32::MAX) };
            let cell = best_cell(
                &board.clone().into(),
                Level::new(level).unwrap(),
                seed,
                after_polls(polls),
            );
            board.play(&Move::Place(cell.unwrap())).unwrap();
        }
        assert_eq!(board.outcome().unwrap().winner, Some(seat));
    }
}

#[test]
fn it_plays_whole_games_on_boards_of_every_shape() {
    for (rows, columns) in [(3, 5), (5, 5), (19, 3), (6, 19), (19, 19)] {
        let mut board = LineBoard::new(rules(Placement::Anywhere, rows, columns, 5));
        while let Some(cell) = best_cell(&board.clone().into(), Level::MAX, 1, after_polls(2)) {
            board.play(&Move::Place(cell)).unwrap();
        }
        assert!(board.outcome().is_some());
    }
}

#[test]
fn the_brain_blocks_a_four_and_then_takes_its_win() {
    let four =
        "BOARD\r\n0,19,2\n9,9,1\n1,19,2\n9,10,1\n2,19,2\n9,11,1\n3,19,2\n9,12,1\n9,8,2\ndone\n";
    let three = "BOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n19,19,1\n3,0,2\nDONE\n";

    let replies = conversation(&format!(
        "START 20\nINFO timeout_turn 50\n{three}{four}RESTART\nBEGIN\nEND\nBEGIN\n"
    ));

    assert_eq!(replies, ["OK", "4,0", "9,13", "OK", "9,9"]);
}

#[test]
fn the_brain_names_the_cause_of_what_it_cannot_do() {
    let replies = conversation(
        "BEGIN\nSTART 99\nSTART 15\nTURN 15,0\nTURN a\nBEGIN\nTURN 7,7\nSWAP2BOARD\nINFO rule 4\nTURN 1,1\n",
    );

    assert_eq!(
        replies,
        [
            "ERROR send START first",
            "ERROR a board has from 5 to 24 rows and columns",
            "OK",
            "ERROR 15,0 is off the board",
            "ERROR expected 2 numbers between commas, not \"A\"",
            "7,7",
            "ERROR 7,7 is taken",
            "UNKNOWN SWAP2BOARD",
            "ERROR only rule 0, freestyle, is supported",
        ]
    );
}
