//! A typed move or a pasted game gives a refusal that can be shown, or moves that can be written
//! and read again.

#![no_main]

use domain::{Position, Preset, record};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for likely in Preset::ALL.iter().filter_map(|preset| Position::new(&preset.rules())) {
        _ = likely.read_move(text).and_then(|play| likely.clone().play(&play));
        match record::read(text, &likely) {
            Ok(records) => records.iter().for_each(|record| write_and_read(&record.board, &likely)),
            Err(error) => {
                assert!(error.refusal.to_string().len() < 1_000, "{}", error.refusal);
                assert!(error.line.is_none_or(|line| line <= text.split(['\n', '\r']).count()));
            }
        }
    }
});

fn write_and_read(board: &Position, likely: &Position) {
    let moves: Vec<_> = board.history().iter().map(|&piece| board.write_move(piece)).collect();
    let text = format!("[Rules \"{}\"]\n\n{} *", board.rules(), moves.join(" "));

    let again = record::read(&text, likely).unwrap();

    assert_eq!(again[0].board.cells(), board.cells());
}
