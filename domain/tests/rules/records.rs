use gridfold_domain::line::{LineBoard, LineRules, Placement};
use gridfold_domain::record::{ReadError, Record, move_text};
use gridfold_domain::*;

use crate::support::*;

const FOUR: LineRules = LineRules::CONNECT_FOUR;
const STACKER: LineRules = LineRules::SIDE_STACKER;
const THREE: LineRules = LineRules::TIC_TAC_TOE;
/// A line game with a takeback, a duel and a marking board, each as an array on one line.
const STREAMS: &str = include_str!("../fixtures/format-1.jsonl");

fn stream(index: usize) -> Vec<Recorded> {
    serde_json::from_str(STREAMS.lines().nth(index).unwrap()).unwrap()
}

fn json_lines(log: &[Recorded]) -> String {
    log.iter().map(|recorded| serde_json::to_string(recorded).unwrap() + "\n").collect()
}

fn read(text: &str, likely: LineRules) -> Result<Vec<Record>, ReadError> {
    record::read(text, &LineBoard::new(likely).into())
}

fn boards(text: &str) -> Vec<Position> {
    let records = read(text, THREE).unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
    records.into_iter().map(|record| record.board).collect()
}

fn fault(text: &str) -> (Option<usize>, Option<usize>, &'static str) {
    let fault = read(text, THREE).expect_err(text);
    (fault.line, fault.move_number, why::<()>(Err(fault.refusal)))
}

#[test]
fn each_kind_of_game_is_written_as_tags_and_moves() {
    let text = |index| move_text(&Game::fold(&stream(index)).unwrap(), &[]);

    assert_eq!(
        text(0),
        "[Name \"Test\"]\n[Rules \"side-stacker\"]\n[Result \"1-0\"]\n[Termination \"line\"]\n\n\
         1. 0R 1R 2. 0R 1R 3. 0R 1R 4. 0R 1-0\n"
    );
    assert_eq!(
        text(1),
        "[Name \"Test\"]\n[Rules \"duel 4x4 2,1\"]\n[Result \"1-0\"]\n\
         [Termination \"fleet sunk\"]\n\n1. a1x a1 2. b1# c1x 3. d4# 1-0\n"
    );
    assert_eq!(text(2), "[Name \"Test\"]\n[Rules \"marking 10x10\"]\n[Result \"*\"]\n\n*\n");
}

#[test]
fn any_line_game_comes_back_from_both_exports() {
    let mut random = fastrand::Rng::with_seed(6);
    let (name, id) = (r#"A "]\ “b”] {c} 1-0"#, GameId::from_bits(9));
    for placement in Placement::ALL.repeat(12) {
        let rules = LineRules::new(placement, random.i32(4..13), random.i32(4..13), 4).unwrap();
        let (mut table, mut board) =
            (TestGame::seated(settings(Rules::Line(rules))), LineBoard::new(rules));
        for _ in 0..random.usize(..60) {
            let Some(cell) = random.choice(board.playable_cells()) else { break };
            board.play(&Move::Place(cell)).unwrap();
            table.play(&cell.to_string());
        }
        if board.turn().is_some() && random.bool() {
            table.act(ANN, Action::Resign);
        }
        let text = move_text(&table.game, &[("Game", &id.to_string()), ("First", name)]);
        let header = serde_json::json!({
            "format": 1, "game": id, "events": table.log.len(), "players": { ANN.to_string(): name }
        });
        let events = format!("{header}\n{}", json_lines(&table.log));

        let record =
            Record { board: board.into(), id: Some(id), names: BySeat([Some(name.into()), None]) };
        assert!(text.lines().all(|line| line.len() <= 80));
        for export in [text, events] {
            let twice = read(&format!("{export}\n{export}"), THREE);
            assert_eq!(twice, Ok(vec![record.clone(); 2]), "{export}");
        }
    }
}

#[test]
fn moves_are_read_as_people_paste_them() {
    let four = [
        "4455",
        "4 4 5 5.",
        "[4, 4, 5, 5]",
        "٤٤٥٥",
        "\u{feff}1. 4 4\r\n2. 5 5 *\r\n",
        "1.4 4 2.5!? 5?? 1–0",
        "1) 4 2) 4 3) 5 4) 5",
        "1. 4 {centre\n} 1... 4 2. 5 2… 5 ½-½",
        "1\t4\t4\n2\t5\t5",
        "```\n# Our game\n[rules “Connect 4”]\n4;4;5;5\n```",
    ];
    let stacker = [
        "2R 3L 2R",
        "2r,3l,2r",
        "(2, R), (3, L), (2, R)",
        "(2,r)(3,l)(2,r)",
        "[(2, 'R'), (3, 'L'), (2, 'R')]",
        "2 right\n3 LEFT\n2 R",
        "1 2R\n2 3L\n3 2R",
        "[Variant \"Sides 7 x 7, 4\"] 1. 2R 3L 2. 2R",
    ];
    let cases = [
        (&four[..], board_after(FOUR, "4 4 5 5")),
        (&stacker, board_after(STACKER, "2R 3L 2R")),
        (&["1 L\n2 R"], board_after(STACKER, "1L 2R")),
        (&["B2, A1", "[\"b2\",\"a1\"]"], board_after(THREE, "b2 a1")),
        (&["1. b2 h8"], board_after(LineRules::GOMOKU, "b2 h8")),
    ];
    for (texts, board) in cases {
        for text in texts {
            assert_eq!(boards(text), [board.clone().into()], "{text}");
        }
    }
}

#[test]
fn bare_moves_keep_the_rules_on_the_board_where_they_fit() {
    let wide = LineRules::new(Placement::Drop, 6, 12, 4).unwrap();

    assert_eq!(read("11 2", wide).unwrap()[0].board, board_after(wide, "11 2").into());
    assert_eq!(read("b2", LineRules::GOMOKU).unwrap()[0].board.rules(), Preset::Gomoku.rules());
}

#[test]
fn events_are_read_in_any_layout_and_other_kinds_of_game_are_passed_over() {
    let played = [board_after(STACKER, "0R 1R 0R 1R 0R 1R 0R").into()];
    let lines = json_lines(&stream(0));
    let pretty = serde_json::to_string_pretty(&stream(0)).unwrap();
    let as_text = |index| move_text(&Game::fold(&stream(index)).unwrap(), &[]);

    for text in [
        STREAMS.into(),
        pretty,
        format!("\u{feff}```json\n{}```", lines.replace('\n', "\r\n\r\n")),
        [2, 0, 1].map(as_text).concat(),
    ] {
        assert_eq!(boards(&text), played);
    }
}

#[test]
fn a_fault_in_move_text_names_its_line_and_move() {
    for (text, line, move_number, reason) in [
        (" \n{nothing}", None, None, "record-empty"),
        ("[Rules \"battleship\"] 1. a1x b2", None, None, "needs-line-game"),
        ("4\n\0", Some(2), None, "record-not-text"),
        ("4 4\n{oh 5", Some(2), None, "record-unclosed"),
        ("[First \"Ann]\n4", Some(1), None, "record-unclosed"),
        ("\n[Rules \"chess\"]", Some(2), None, "record-rules"),
        ("[Rules \"drop 60x7 4\"]", Some(1), None, "rows-out-of-range"),
        ("1. 4 4\n3. 5 5", Some(2), None, "record-number"),
        ("1. 4 4\n2. 5 five", Some(2), Some(4), "move-unreadable"),
        ("1. 4 4 (2. 3 3) 2. 5", Some(1), Some(3), "record-side-line"),
        ("4444444", Some(1), Some(7), "column-full"),
        ("b2\nb2", Some(2), Some(2), "cell-taken"),
        ("1212121 2", Some(1), Some(8), "game-over"),
        ("1212121\n0-1", Some(2), None, "record-result"),
    ] {
        assert_eq!(fault(text), (line, move_number, reason), "{text}");
    }
}

#[test]
fn a_fault_in_events_names_its_line() {
    let log = stream(0);
    let start = json_lines(&log[..4]);
    for (text, line, reason) in [
        (start[..start.len() - 9].into(), 4, "record-bad-json"),
        (format!("{start}\n{{\"a\":1}}"), 6, "record-not-event"),
        (start.clone() + &json_lines(&log[5..]), 5, "record-misfit"),
        (json_lines(&log[1..]), 1, "record-misfit"),
        (format!("{{\"format\":2}}\n{start}"), 1, "record-format"),
        (format!("{{\"format\":1,\"events\":19}}\n{start}"), 5, "record-cut-short"),
    ] {
        assert_eq!(fault(&text), (Some(line), None, reason), "{text}");
    }
}

#[test]
fn a_packed_position_keeps_its_rules_and_cells() {
    for board in
        [board_after(STACKER, "2R 3L 2R"), board_after(FOUR, "4 4"), board_after(THREE, "")]
    {
        let unpacked = LineBoard::unpack(&board.pack()).unwrap();

        assert_eq!((unpacked.rules(), unpacked.cells()), (board.rules(), board.cells()));
    }
    assert_eq!(LineBoard::unpack(&[0, 3, 3, 3, 0]), None);
}
