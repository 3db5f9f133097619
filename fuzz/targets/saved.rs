//! What is read from a browser's storage can be played on, saved and read again.

#![no_main]
#![allow(dead_code, reason = "the app uses the rest")]

mod app;
#[path = "../../frontend/src/play/local/marking/saved.rs"]
mod marking;
#[path = "../../frontend/src/play/local/reducer.rs"]
mod reducer;
#[path = "../../frontend/src/play/local/saved.rs"]
mod saved;

use std::rc::Rc;

use app::{i18n, line, opponent_field};
use domain::Move;
use marking::Slot;
use reducer::{Action, Series};
use saved::Saved;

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
    let read = |game: &str, score: Option<String>| {
        let entry =
            |name: &str| if name == saved::GAME { Some(game.into()) } else { score.clone() };
        Series::open("", &Saved::read(vec![saved::GAME.into()], entry), 1)
    };
    let reread = |series: &Series| read(&series.game.write(1), Some(series.score.write()));
    let Ok(series) = read(text, None) else { return };
    assert_eq!(reread(&series).as_ref(), Ok(&series));

    let cells = series.game.board.playable_cells();
    let play = cells.first().map(|&cell| Action::Play(Move::Place(cell)));
    let mut series = Rc::new(series);
    for action in play.into_iter().chain([Action::Restart, Action::Undo, Action::Undo]) {
        series = series.reduce(action);
        let saved = reread(&series).unwrap();
        assert_eq!((&saved.game, saved.score), (&series.game, series.score));
    }
}

/// The first line is the entry of the rules, and the others are those of the rows.
fn marking_board(text: &str) {
    let read = |lines: Vec<&str>| {
        marking::read(Slot(0), |name| {
            let row = Slot(0).row_of(name).map(|row| row as usize);
            lines.get(row.map_or(0, |row| row + 1)).map(ToString::to_string)
        })
    };
    let Ok(Some(board)) = read(text.lines().collect()) else { return };

    let mut entries = vec![serde_json::to_string(board.rules()).unwrap()];
    entries.extend((0..board.rules().size()).map(|row| marking::write_row(&board, row)));
    assert_eq!(read(entries.iter().map(String::as_str).collect()), Ok(Some(board)));
}
