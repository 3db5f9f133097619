//! A game that is read from a link comes back from the links that the app writes for it.

#![no_main]
#![allow(dead_code, reason = "the app uses the rest")]

mod app;

extern crate self as yew;

use app::games::grid::link::{self, Query};
use app::games::line::link::default_board;
use app::{Reducible, games, i18n, play};

libfuzzer_sys::fuzz_target!(|query: &str| {
    _ = play::local::series::saved::read_computer(Query(query));
    let Ok(board) = Query(query).game(&default_board()) else { return };

    assert_eq!(Query(&link::of_game(&board)).game(&default_board()).as_ref(), Ok(&board));
    let position = Query(&link::of_position(&board)).game(&default_board()).unwrap();
    assert_eq!((position.cells(), position.turn()), (board.cells(), board.turn()));
    // The winning cells are those of the winning lines.
    assert_eq!(position.outcome(), board.outcome());
});
