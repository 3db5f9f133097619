//! The unfinished games on this device, other than the one in this tab.

use js_sys::Date;
use wasm_bindgen::JsValue;

use super::{keeping, saved::Game};
use crate::{games::line, i18n, t, ui::SavedItem};

pub fn others(shown: u32) -> impl Iterator<Item = (Game, u32)> {
    let games = keeping::read().games.into_iter();
    games.filter(move |(game, _)| game.id != shown && game.is_unfinished())
}

pub fn item((game, played_at): (Game, u32)) -> SavedItem {
    let opponent = match game.computer {
        Some(computer) => t!("player-computer", level = computer.level()),
        None => t!("device-two-players"),
    };
    let mut details = vec![opponent, t!("device-moves", count = game.board.piece_count())];
    if played_at > 0 {
        let instant = Date::new(&JsValue::from_f64(f64::from(played_at) * 1000.0)).to_iso_string();
        details.push(i18n::date_time(&String::from(instant)));
    }
    SavedItem {
        title: line::game_name(game.board.rules()),
        details,
        address: game.address(),
        entries: vec![game.entry_name()],
    }
}
