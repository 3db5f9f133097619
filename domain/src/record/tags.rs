//! The values of the tags that both the writer and the reader know.

use crate::line::{LineRules, Placement};
use crate::{Outcome, Preset, Refusal, Rules, Seat, reasons, text};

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
    if let Some(preset) = Preset::ALL.into_iter().find(|preset| preset.rules() == *rules) {
        return preset.slug().into();
    }
    match rules {
        Rules::Line(line) => {
            let placement = line.placement().slug();
            format!("{placement} {}x{} {}", line.rows(), line.columns(), line.in_a_row())
        }
        Rules::Duel(duel) => {
            let lengths = text::list(duel.ship_lengths().iter().copied()).replace(' ', "");
            format!("duel {0}x{0} {lengths}", duel.size())
        }
        Rules::Marking(marking) => format!("marking {0}x{0}", marking.size()),
    }
}

/// `None` for rules that are not those of a line game.
pub fn read_rules(value: &str) -> Result<Option<LineRules>, Refusal> {
    let lower = value.to_ascii_lowercase();
    let letters = |name: &str| name.replace([' ', '-', '_'], "").replace('4', "four");
    if let Some(preset) = Preset::ALL.into_iter().find(|it| letters(it.slug()) == letters(&lower)) {
        return Ok(preset.line_rules());
    }
    let mut words = lower.split([' ', ',', 'x', '×']).filter(|word| !word.is_empty());
    let kind = words.next().unwrap_or_default();
    let numbers: Option<Vec<_>> = words.map(text::number).collect();
    match (Placement::from_slug(kind), numbers.as_deref()) {
        (Some(placement), Some(&[rows, columns, in_a_row])) => {
            LineRules::new(placement, rows, columns, in_a_row).map(Some)
        }
        _ if ["duel", "marking"].contains(&kind) => Ok(None),
        _ => Err(reasons::RECORD_RULES.with("text", text::excerpt(value))),
    }
}
