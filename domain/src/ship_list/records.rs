//! Splits text into records. A record is a line, unless a field in quotes runs over several.

use super::cells::SEPARATORS;
use crate::{Refusal, reasons};

/// Each record with the number of its first line. A line break inside quotes becomes a space.
pub fn split(text: &str) -> Result<Vec<(String, usize)>, Refusal> {
    let mut records = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((first, number)) = lines.next() {
        let mut record = first.to_owned();
        let mut is_open = !is_comment(first.trim_start()) && ends_in_quotes(first, false);
        while is_open {
            let next = lines.next().map(|(line, _)| line).filter(|line| !opens_quotes(line));
            let next = next.ok_or_else(|| reasons::LIST_OPEN_QUOTE.with("line", number))?;
            record.truncate(record.trim_end().len());
            record.extend([" ", next.trim_start()]);
            is_open = ends_in_quotes(next, true);
        }
        records.push((record, number));
    }
    Ok(records)
}

/// `#1` is a name.
pub fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

/// Quotes open only at the start of a field, so the inch mark of `5" gun` opens nothing.
fn ends_in_quotes(line: &str, mut is_open: bool) -> bool {
    let mut may_open = !is_open;
    for c in line.chars() {
        if c == '"' && (is_open || may_open) {
            // `""` closes and opens again.
            (is_open, may_open) = (!is_open, true);
        } else if c != ' ' {
            may_open = SEPARATORS.contains(&c);
        }
    }
    is_open
}

/// Whether the line's first lone quotation mark has a word after it, so that it cannot end a field.
fn opens_quotes(line: &str) -> bool {
    let line = line.replace("\"\"", "");
    line.split_once('"').is_some_and(|(_, after)| after.starts_with(char::is_alphanumeric))
}
