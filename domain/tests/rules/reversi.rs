//! Reversi's rules and notation.

use gridfold_domain::reversi::{ReversiBoard, ReversiRules};
use gridfold_domain::*;

/// Black has to pass after it.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";
/// Black turns the last white disc.
const SHORTEST_GAME: &str = "e6f4e3f6g5d6e7f5c5";

fn start() -> ReversiBoard {
    ReversiBoard::new(ReversiRules {})
}

fn read(text: &str) -> Result<Position, record::ReadError> {
    let likely = Position::new(&Preset::ConnectFour.rules()).unwrap();
    Ok(record::read(text, &likely)?.remove(0).board)
}

fn sequences(board: &mut ReversiBoard, depth: u32) -> usize {
    let cells = board.playable_cells();
    if depth == 1 {
        return cells.len();
    }
    let follow = |cell| {
        board.play(&Move::Place(cell)).unwrap();
        let count = sequences(board, depth - 1);
        board.undo();
        count
    };
    cells.into_iter().map(follow).sum()
}

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    let counts: Vec<_> = (1..=8).map(|depth| sequences(&mut start(), depth)).collect();

    assert_eq!(counts, [4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216]);
}

#[test]
fn a_move_must_turn_a_disc_over() {
    let refusal = |play| start().landing(&play).unwrap_err().to_string();

    assert_eq!(
        refusal(Move::Place(Cell::new(0, 0))),
        "A disc on a1 (row 0, column 0) would turn none over."
    );
    assert_eq!(refusal(Move::Place(Cell::new(3, 3))), "Cell d4 (row 3, column 3) is taken.");
    assert!(refusal(Move::Place(Cell::new(8, 0))).contains("off the board"));
    assert_eq!(refusal(Move::Drop(3)), "This game does not take that kind of move. Use place.");
}

#[test]
fn a_player_who_cannot_move_is_passed_over() {
    let mut board = read(BEFORE_A_PASS).unwrap();

    assert_eq!((board.passed(), board.turn()), (Some(Seat::First), Some(Seat::Second)));
    board.undo();
    assert_eq!((board.passed(), board.turn()), (None, Some(Seat::Second)));
}

#[test]
fn the_game_ends_when_neither_player_can_move() {
    let board = read(SHORTEST_GAME).unwrap();

    assert_eq!(board.outcome(), Some(&Outcome::won(Seat::First, OutcomeReason::PieceCount)));
    assert_eq!((board.score(), board.playable_cells()), (Some(BySeat([13, 0])), vec![]));
}

#[test]
fn a_game_is_read_however_it_is_written() {
    let clean = read(&format!("{BEFORE_A_PASS}e3")).unwrap();
    assert_eq!((clean.rules(), clean.history().len()), (Preset::Reversi.rules(), 9));

    for text in [
        "D3c3B3b2F5a3A1c1e3",
        "D3C3B3B2F5A3A1C1PAE3",
        "d3 c3 b3 b2 f5 a3 a1 c1 -- e3",
        "d3-c3-b3-b2-f5-a3-a1-c1-e3",
        "d3,c3,b3,b2\r\n\r\nf5;a3;a1;c1;e3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3",
        "[Variant \"Othello\"]\nd3c3b3b2f5a3a1c1e3",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
    }
    let error = read("f5d6a1").unwrap_err();
    assert_eq!(error.move_number, Some(3));
    assert!(error.refusal.to_string().contains("a1 (row 0, column 0) would turn none"));
}

#[test]
#[ignore = "needs GRIDFOLD_REFERENCE"]
fn refereed_games_have_the_same_turns_board_and_winner() {
    let folder = std::env::var("GRIDFOLD_REFERENCE").unwrap();
    let games = std::fs::read_to_string(format!("{folder}/reversi.jsonl")).unwrap();
    assert_eq!(games.lines().count(), 30);

    for line in games.lines() {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        let cells: Vec<Cell> = serde_json::from_value(game["cells"].clone()).unwrap();
        let mut board = start();
        let play = |cell| board.play(&Move::Place(cell)).unwrap().seat.symbol();
        let seats: String = cells.into_iter().map(play).collect();

        let symbols =
            |row: &[Option<Seat>]| row.iter().map(|it| it.map_or('-', Seat::symbol)).collect();
        let rows: Vec<String> = board.cells().chunks(8).map(symbols).collect();
        let winner = board.outcome().unwrap().winner.map(|it| format!("{it:?}").to_uppercase());
        let played = serde_json::json!([seats, rows, winner]);
        assert_eq!(played, serde_json::json!([game["seats"], game["board"], game["winner"]]));
    }
}
