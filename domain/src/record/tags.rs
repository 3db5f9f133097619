//! Writing and reading the `Result` and `Rules` tags.

use crate::line::{LineBoard, LineRules, Placement};
use crate::{Outcome, Position, Preset, Refusal, Rules, Seat, reasons, text};

pub const UNFINISHED: &str = "*";
pub const DRAWN: &str = "1/2-1/2";

pub fn result(outcome: Option<&Outcome>) -> &'static str {
    match outcome.filter(|outcome| !outcome.is_aborted()).map(|outcome| outcome.winner) {
        None => UNFINISHED,
        Some(None) => DRAWN,
        Some(Some(Seat::First)) => "1-0",
        Some(Some(Seat::Second)) => "0-1",
    }
}

/// A result in any of its spellings, as [`result`] writes it.
pub fn read_result(word: &str) -> Option<&'static str> {
    let word = word.replace(['–', '—', '−', ':'], "-").replace('½', "1/2").replace("0.5", "1/2");
    [UNFINISHED, DRAWN, "1-0", "0-1"].into_iter().find(|&result| result == word)
}

/// A preset's slug, or such as `drop 6x7 4`, `duel 8x8 4,3,2` and `marking 10x10`.
pub fn rules(rules: &Rules) -> String {
    rules.preset().map_or_else(|| rules.to_string(), |preset| preset.slug().into())
}

/// The starting position. `None` for the rules of a game that cannot be imported.
pub fn read_rules(value: &str) -> Result<Option<Position>, Refusal> {
    let lower = value.to_ascii_lowercase().replace("othello", "reversi");
    let letters = |name: &str| name.replace([' ', '-', '_'], "").replace('4', "four");
    if let Some(preset) = Preset::ALL.into_iter().find(|it| letters(it.slug()) == letters(&lower)) {
        return Ok(Position::new(&preset.rules()));
    }
    let mut words = lower.split([' ', ',', 'x', '×']).filter(|word| !word.is_empty());
    let kind = words.next().unwrap_or_default();
    let numbers: Option<Vec<_>> = words.map(text::number).collect();
    match (Placement::from_slug(kind), numbers.as_deref()) {
        (Some(placement), Some(&[rows, columns, in_a_row])) => {
            LineRules::new(placement, rows, columns, in_a_row)
                .map(|rules| Some(LineBoard::new(rules).into()))
        }
        _ if ["duel", "marking"].contains(&kind) => Ok(None),
        _ => Err(reasons::RECORD_RULES.with("text", text::excerpt(value))),
    }
}
