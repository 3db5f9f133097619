//! What is read from a browser's storage can be played on, saved and read again.

#![no_main]
#![allow(dead_code, reason = "the app uses the rest")]

mod app;
#[path = "../../frontend/src/battleship/device/saved.rs"]
mod marking;
#[path = "../../frontend/src/device/reducer.rs"]
mod reducer;

use std::rc::Rc;

use app::{i18n, line, opponent_field};
use domain::Move;
use reducer::{Action, Series};

// The reducer needs only this trait of Yew's.
extern crate self as yew;
trait Reducible {
    type Action;
    fn reduce(self: Rc<Self>, action: Self::Action) -> Rc<Self>;
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    line_game(text);
    marking_board(text);
});

fn line_game(text: &str) {
    let Ok(series) = Series::read(text) else { return };
    assert_eq!(Series::read(&series.write()).as_ref(), Ok(&series));

    let play = series.board.playable_cells().first().map(|&cell| Action::Play(Move::Place(cell)));
    let mut series = Rc::new(series);
    for action in play.into_iter().chain([Action::Undo, Action::Undo]) {
        series = series.reduce(action);
        let saved = Series::read(&series.write()).unwrap();
        assert_eq!((&saved.board, saved.score), (&series.board, series.score));
    }
}

/// The first line is the entry of the rules, and the others are those of the rows.
fn marking_board(text: &str) {
    let read = |lines: Vec<&str>| {
        marking::read(|name| {
            let row = name.strip_prefix(marking::ROW).map(|row| row.parse::<usize>().unwrap());
            lines.get(row.map_or(0, |row| row + 1)).map(ToString::to_string)
        })
    };
    let Ok(Some(board)) = read(text.lines().collect()) else { return };

    let mut entries = vec![serde_json::to_string(board.rules()).unwrap()];
    entries.extend((0..board.rules().size()).map(|row| marking::write_row(&board, row)));
    assert_eq!(read(entries.iter().map(String::as_str).collect()), Ok(Some(board)));
}
