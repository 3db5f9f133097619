//! Reads a list of ships as people type, paste or export it.
//!
//! This reads names and cells. [`crate::marking::MarkingRules::new`] checks them against a board.

mod cells;
mod columns;
mod document;
mod json;
mod lines;

use crate::{Refusal, ShipDraft, reasons};

/// The byte order mark, and the zero-width marks that come along with a copy from a page.
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'];
/// What is left of bytes that were not text, or were in another encoding.
const UNDECODED: [char; 2] = ['\0', char::REPLACEMENT_CHARACTER];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ShipList {
    pub ships: Vec<ShipDraft>,
    /// The size of the board, if a JSON list states it.
    pub size: Option<i32>,
    /// The lines that were taken for a title or a comment, to show beside the result.
    pub titles: Vec<String>,
}

/// Reads JSON, or one ship a line such as `Carrier: A1 A2 A3` or `Destroyer, b7-b8`.
pub fn read(text: &str) -> Result<ShipList, Refusal> {
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
    if let Some(index) = text.lines().position(|line| line.contains(UNDECODED)) {
        return Err(reasons::LIST_NOT_TEXT.with("line", index + 1));
    }
    // Emptied, not dropped, so that messages count lines as the user does.
    let lines = text.lines().map(|line| if is_wrapping(line) { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    let is_json = text.trim_start().starts_with(['[', '{']);
    let list = if is_json { json::read(&text)? } else { lines::read(&text)? };
    reasons::LIST_EMPTY.when(list.ships.is_empty())?;
    Ok(list)
}

/// A Markdown fence or a comment of the kind that people add to JSON.
fn is_wrapping(line: &str) -> bool {
    ["```", "//"].iter().any(|start| line.trim_start().starts_with(start))
}
