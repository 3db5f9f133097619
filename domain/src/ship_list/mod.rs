//! Reads a list of ships as people type, paste or export it.
//!
//! This reads names and cells. [`crate::marking::MarkingRules::new`] checks them against a board.

mod cells;
mod columns;
mod document;
mod grouping;
mod json;
mod lines;
mod records;

use crate::ship::nfc;
use crate::{Refusal, ShipDraft, reasons, text};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ShipList {
    pub ships: Vec<ShipDraft>,
    /// The size of the board, if a JSON list states it.
    pub size: Option<i32>,
    /// The lines that were taken for a title or a comment, to show beside the result.
    pub titles: Vec<String>,
    /// The lines that were skipped as totals, likewise.
    pub totals: Vec<String>,
}

/// Reads JSON, or one ship a line such as `Carrier: A1 A2 A3` or `Destroyer, b7-b8`.
pub fn read(text: &str) -> Result<ShipList, Refusal> {
    let text = text::pasted(text).map_err(|line| reasons::LIST_NOT_TEXT.with("line", line))?;
    let is_json = text.trim_start().starts_with(['[', '{']);
    let list = if is_json { json::read(&text)? } else { lines::read(&nfc(&text))? };
    reasons::LIST_EMPTY.when(list.ships.is_empty())?;
    Ok(list)
}
