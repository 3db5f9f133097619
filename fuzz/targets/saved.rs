//! What is read from a browser's storage can be played on, saved and read again.

#![no_main]
#![allow(dead_code, reason = "the app uses the rest")]

mod app;

extern crate self as yew;

use std::rc::Rc;

use app::{Reducible, games, i18n, play};
use domain::Move;
use play::local::marking::saved::{self as marking, Slot};
use play::local::series::{saved::Kind, state::Series};
use play::local::state::{Action, Change, Entry, LocalGame, LocalState, Store};

struct Entries(Vec<Entry>);

impl Store for Entries {
    fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.0.iter().find(|entry| entry.0 == name)?.1.clone()
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    line_game(text);
    marking_board(text);
});

fn line_game(text: &str) {
    let default_board = games::line::link::default_board();
    let kind = Rc::new(Kind { default_board, game_key: "game", score_key: "score" });
    let read = |entries| Series::open(kind.clone(), "", &Entries(entries), 1);
    let reread = |series: &Series| read(series.save(Change::Played, &Entries(Vec::new()), 1));
    let Ok(series) = read(vec![("game".into(), Some(text.into()))]) else { return };
    assert_eq!(reread(&series).as_ref(), Ok(&series));

    let cells = series.game.board.playable_cells();
    let play = cells.first().map(|&cell| Action::Play(Move::Place(cell)));
    let mut series = Rc::new(LocalState::opened(series));
    for action in play.into_iter().chain([Action::Restart, Action::Undo, Action::Undo]) {
        series = series.reduce(action);
        let saved = reread(&series).unwrap();
        assert_eq!((&saved.game, saved.score), (&series.game, series.score));
    }
}

/// The first line is the entry of the rules, and the others are those of the rows.
fn marking_board(text: &str) {
    let read = |lines: Vec<&str>| {
        let names = [Slot(0).rules()].into_iter().chain((0..).map(|row| Slot(0).row(row)));
        marking::read(
            Slot(0),
            &Entries(names.zip(lines.iter().map(|&it| Some(it.into()))).collect()),
        )
    };
    let Ok(Some(board)) = read(text.lines().collect()) else { return };

    let mut entries = vec![serde_json::to_string(board.rules()).unwrap()];
    entries.extend((0..board.rules().size()).map(|row| marking::write_row(&board, row)));
    assert_eq!(read(entries.iter().map(String::as_str).collect()), Ok(Some(board)));
}
