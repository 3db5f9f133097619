//! CSV that opens right in a spreadsheet.

use domain::{PlayerId, Seat, Timestamp};

use super::{Players, name};
use crate::games::GameView;

/// Without it, Excel reads the file in the computer's legacy encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// What comes before the rows of [`game_row`].
pub fn game_header() -> String {
    let titles = "Game Name Rules Rated First Second Winner Termination Moves Created Finished";
    BYTE_ORDER_MARK.to_owned() + &record(titles.split(' '))
}

/// The winner is a seat, since a spreadsheet would take `1-0` for a date. Times are in UTC.
pub fn game_row(GameView { id, game, .. }: &GameView, players: &Players) -> String {
    let [rules, _, ending] = domain::record::summary(game);
    let [first, second] = Seat::BOTH
        .map(|seat| game.player(seat).map(|it| name_cell(it, players)).unwrap_or_default());
    let winner = game
        .outcome()
        .filter(|it| !it.is_aborted())
        .map(|it| it.winner.map_or("Draw".into(), |seat| format!("{seat:?}")));
    let time = |at: Option<Timestamp>| {
        let instant = at.and_then(|at| chrono::DateTime::from_timestamp_secs(at.0 / 1000));
        instant.map(|it| it.naive_utc().to_string()).unwrap_or_default()
    };
    let rated = if game.settings().rated { "Yes" } else { "No" };
    record([
        format!("/game/{id}"),
        as_text(&game.settings().name),
        rules,
        rated.into(),
        first,
        second,
        winner.unwrap_or_default(),
        ending,
        game.move_count().to_string(),
        time(Some(game.created_at())),
        time(game.finished_at()),
    ])
}

pub fn record(fields: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut line = Vec::new();
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.terminator(csv::Terminator::CRLF).buffer_capacity(256).from_writer(&mut line);
    writer.write_record(fields).expect("memory can be written");
    drop(writer);
    String::from_utf8(line).expect("the fields are text")
}

pub fn name_cell(player: PlayerId, players: &Players) -> String {
    as_text(name(player, players).unwrap_or("[deleted]"))
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number, a date or a
/// truth value.
fn as_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let word = lower.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_date = is_month && lower.contains(char::is_numeric);
    let is_plain =
        name.starts_with(char::is_alphabetic) && !is_date && !["true", "false"].contains(&&*lower);
    // Where the separator is a semicolon, what follows one begins a cell of its own.
    let name = name.replace(';', ";'");
    if is_plain { name } else { format!("'{name}") }
}
