//! A typed move or a pasted game gives a refusal that can be shown, or moves that can be written
//! and read again.

#![no_main]

use domain::line::{LineBoard, LineRules};
use domain::{Preset, record};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for likely in Preset::ALL.into_iter().filter_map(Preset::line_rules) {
        _ = likely.read_move(text).and_then(|play| LineBoard::new(likely).play(&play));
    }
    match record::read(text, LineRules::CONNECT_FOUR) {
        Ok(records) => records.iter().for_each(|record| write_and_read(&record.board)),
        Err(fault) => {
            assert!(fault.refusal.to_string().len() < 1_000, "{}", fault.refusal);
            assert!(fault.line.is_none_or(|line| line <= text.split(['\n', '\r']).count()));
        }
    }
});

fn write_and_read(board: &LineBoard) {
    let rules = board.rules();
    let (placement, length) = (rules.placement().slug(), rules.in_a_row());
    let moves: Vec<_> = board.history().iter().map(|&piece| rules.write_move(piece)).collect();
    let (rows, columns, moves) = (rules.rows(), rules.columns(), moves.join(" "));
    let text = format!("[Rules \"{placement} {rows}x{columns} {length}\"]\n\n{moves} *");

    let again = record::read(&text, LineRules::TIC_TAC_TOE).unwrap();

    assert_eq!(again[0].board.cells(), board.cells());
}
