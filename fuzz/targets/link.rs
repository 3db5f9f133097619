//! A game that is read from a link comes back from the links that the app writes for it.

#![no_main]
#![allow(dead_code, reason = "the app uses the rest")]

mod app;

use app::line::link::{self, Query};
use app::{i18n, opponent_field};

libfuzzer_sys::fuzz_target!(|query: &str| {
    _ = Query(query).computer();
    let Ok(board) = Query(query).game() else { return };

    assert_eq!(Query(&link::of_game(&board)).game().as_ref(), Ok(&board));
    let position = Query(&link::of_position(&board)).game().unwrap();
    assert_eq!((position.cells(), position.turn()), (board.cells(), board.turn()));
    assert_eq!(position.winning_lines(), board.winning_lines());
});
