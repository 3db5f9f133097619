//! Games as text: short move text to write and read, and exported events to read.

mod events;
mod moves;
mod tags;
mod tokens;
mod writing;

pub(crate) use writing::numbered;
pub use writing::{move_text, summary};

use crate::{BySeat, GameId, Position, Refusal, reasons, text};

/// A game that was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub board: Position,
    pub id: Option<GameId>,
    pub names: BySeat<Option<String>>,
}

/// Why some text is not a game, and where. Lines and moves count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    pub line: Option<usize>,
    pub move_number: Option<usize>,
    pub refusal: Refusal,
}

impl ReadError {
    fn at(line: usize, refusal: impl Into<Refusal>) -> Self {
        Self { line: Some(line), move_number: None, refusal: refusal.into() }
    }
}

/// Reads every [`crate::PieceGame`] in move text or in JSON Lines of events, and skips other games.
///
/// Moves that name no rules are read under those of `likely` if they fit, and otherwise
/// under the preset whose notation they use.
pub fn read(text: &str, likely: &Position) -> Result<Vec<Record>, ReadError> {
    let text = text::pasted(text).map_err(|line| ReadError::at(line, reasons::RECORD_NOT_TEXT))?;
    let games = if is_json(&text) { events::read(&text)? } else { moves::read(&text, likely)? };
    let lack = if games.is_empty() { reasons::RECORD_EMPTY } else { reasons::NEEDS_LINE_GAME };
    let records: Vec<_> = games.into_iter().flatten().collect();
    if records.is_empty() {
        return Err(ReadError { line: None, move_number: None, refusal: lack.into() });
    }
    Ok(records)
}

/// Move text may also begin with a brace, for a comment, or with a bracket, for a tag.
fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !c.is_whitespace() && c != '[');
    (marks.next(), marks.next()) == (Some('{'), Some('"'))
}
