use gridfold_domain::line::{LineRules, Side};
use gridfold_domain::*;

use crate::support::*;

#[test]
fn labels_run_from_a1_through_z_and_aa() {
    for (label, row, column) in
        [("a1", 0, 0), ("z3", 2, 25), ("aa10", 9, 26), ("all1000", 999, 999)]
    {
        assert_eq!(Cell::new(row, column).to_string(), label);
        assert_eq!(cell(&label.to_uppercase()), Cell::new(row, column));
    }
    for nonsense in ["", "a", "3", "abcd1", "a1b", "a-1", "a99999999999", "é1"] {
        assert_eq!(Cell::from_label(nonsense), None, "{nonsense}");
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    for typed in ["2R", "2r", "(2, R)", " 2 right ", "٢R"] {
        assert_eq!(
            LineRules::SIDE_STACKER.read_move(typed),
            Ok(Move::Stack { row: 2, side: Side::Right })
        );
    }
    assert_eq!(LineRules::CONNECT_FOUR.read_move("4"), Ok(Move::Drop(3)));
    assert_eq!(LineRules::GOMOKU.read_move("B3"), Ok(Move::Place(Cell::new(2, 1))));
    for nonsense in ["", "R", "2", "2X", &"9".repeat(99)] {
        assert_eq!(why(LineRules::SIDE_STACKER.read_move(nonsense)), "move-unreadable");
    }
}

#[test]
fn moves_are_written_as_they_were_typed() {
    let games = [
        (LineRules::GOMOKU, "h8 a15"),
        (LineRules::SIDE_STACKER, "0L 6R"),
        (LineRules::CONNECT_FOUR, "1 7"),
    ];
    for (rules, moves) in games {
        let board = board_after(rules, moves);
        let written: Vec<_> =
            board.history().iter().map(|&piece| rules.write_move(piece)).collect();
        assert_eq!(written.join(" "), moves);
    }
}

#[test]
fn ids_and_presets_survive_a_link() {
    let id = GameId::from_bits(-1);
    assert_eq!(id.to_string().parse(), Ok(id));
    assert_eq!("zzzzzzzzzzzu".parse::<GameId>(), Err(InvalidId));
    assert_eq!("0".parse::<PlayerId>(), Err(InvalidId));
    for preset in Preset::ALL {
        assert_eq!(Preset::from_slug(preset.slug()), Some(preset));
    }
}

#[test]
fn braces_in_a_users_text_stay_text() {
    let refusal = reasons::MOVE_UNREADABLE.with("text", "{example}").with("example", "b3");
    assert_eq!(refusal.to_string(), "“{example}” is not a move. Type one like b3.");
}

#[test]
fn a_name_is_one_printable_line() {
    let named = |name: &str| Game::create(Settings { name: name.into(), ..tic_tac_toe() });

    assert!(named("<b>لعبة</b> 🎲").is_ok());
    assert_eq!(why(named(" ")), "text-blank");
    assert_eq!(why(named(&"é".repeat(61))), "text-too-long");
    assert_eq!(named("a\u{202e}b").unwrap_err().argument("character"), Some("U+202E"));
}
