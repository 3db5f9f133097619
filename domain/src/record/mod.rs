//! Games as text: short move text to write and read, and exported events to read.

mod events;
mod moves;
mod tags;
mod tokens;
mod writing;

pub use writing::move_text;

use crate::line::{LineBoard, LineRules};
use crate::{BySeat, GameId, Refusal, reasons, text};

/// A line game that was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub board: LineBoard,
    pub id: Option<GameId>,
    pub names: BySeat<Option<String>>,
}

/// Why some text is not a game, and where. Lines and moves count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<usize>,
    pub move_number: Option<usize>,
    pub refusal: Refusal,
}

impl Fault {
    fn at(line: usize, refusal: impl Into<Refusal>) -> Self {
        Self { line: Some(line), move_number: None, refusal: refusal.into() }
    }
}

/// Reads every line game in move text or in JSON Lines of events, and passes over other games.
///
/// Moves that name no rules are read under `likely` if they are written for those, and otherwise
/// under the preset whose notation they use.
pub fn read(text: &str, likely: LineRules) -> Result<Vec<Record>, Fault> {
    let text = text::pasted(text).map_err(|line| Fault::at(line, reasons::RECORD_NOT_TEXT))?;
    let games = if is_json(&text) { events::read(&text)? } else { moves::read(&text, likely)? };
    let lack = if games.is_empty() { reasons::RECORD_EMPTY } else { reasons::NEEDS_LINE_GAME };
    let records: Vec<_> = games.into_iter().flatten().collect();
    if records.is_empty() {
        return Err(Fault { line: None, move_number: None, refusal: lack.into() });
    }
    Ok(records)
}

/// Move text may also begin with a brace, for a comment, or with a bracket, for a tag.
fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !c.is_whitespace() && c != '[');
    (marks.next(), marks.next()) == (Some('{'), Some('"'))
}
