//! Checks on text that people type.

use crate::{Refusal, Ship, reasons};

/// The most characters in a line of chat.
pub const MAX_MESSAGE: usize = 400;

/// The byte order mark, and the zero-width marks that come along with a copy from a page.
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'];
/// What is left of bytes that were not text, or were in another encoding.
const UNDECODED: [char; 2] = ['\0', char::REPLACEMENT_CHARACTER];

/// Reads a whole number in Latin or Arabic digits.
pub fn number(text: &str) -> Option<i32> {
    if text.is_empty() {
        return None;
    }
    text.chars().try_fold(0_i32, |number, c| {
        let zero =
            ['0', '٠', '۰'].into_iter().find(|&zero| (c as u32).wrapping_sub(zero as u32) < 10)?;
        number.checked_mul(10)?.checked_add(c as i32 - zero as i32)
    })
}

/// Refuses text that is blank, longer than `limit` characters, or not one line of print.
pub fn check_line(text: &str, limit: usize) -> Result<(), Refusal> {
    // Direction overrides would reorder the text around them on the page.
    let unprintable =
        |c: &char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let length = text.chars().count();
    if text.trim().is_empty() {
        Err(reasons::TEXT_BLANK.into())
    } else if length > limit {
        Err(reasons::TEXT_TOO_LONG.with("length", length).with("max", limit))
    } else if let Some(character) = text.chars().find(unprintable) {
        Err(reasons::TEXT_UNPRINTABLE.with("character", code_point(character)))
    } else {
        Ok(())
    }
}

/// As [`check_line`], and refuses text that draws nothing. Stored text is not checked for that.
pub fn check_visible_line(text: &str, limit: usize) -> Result<(), Refusal> {
    check_line(text, limit)?;
    reasons::TEXT_BLANK.when(draws_nothing(text))
}

/// Refuses a ship whose name draws nothing.
pub(crate) fn check_ship_names<'a>(
    mut names: impl Iterator<Item = Option<&'a str>>,
) -> Result<(), Refusal> {
    match names.position(|name| name.is_some_and(draws_nothing)) {
        Some(index) => {
            Err(reasons::SHIP_NAME.with("number", index + 1).with("max", Ship::MAX_NAME))
        }
        None => Ok(()),
    }
}

fn draws_nothing(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || steers_shaping(c) || is_invisible(c))
}

/// Joiners and variation selectors, which Persian, Indic scripts and emoji need.
pub const fn steers_shaping(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Controls, blanks, and Unicode's other default-ignorable code points.
pub fn is_invisible(c: char) -> bool {
    let is_ignorable = matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{200b}'
        | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
        | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e00ff}' | '\u{e01f0}'..='\u{e0fff}'
    );
    is_ignorable || c.is_control() || (c.is_whitespace() && !matches!(c, ' ' | '\u{3000}'))
}

/// `U+0009` for a tab.
pub fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1, 2, 3`.
pub(crate) fn list(numbers: impl IntoIterator<Item = i32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

/// Pasted text without invisible marks, CRs and Markdown fences, or the number of a line that
/// could not be decoded.
pub(crate) fn pasted(text: &str) -> Result<String, usize> {
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
    if let Some(index) = text.lines().position(|line| line.contains(UNDECODED)) {
        return Err(index + 1);
    }
    // Emptied, not dropped, so that messages count lines as the user does.
    let lines = text.lines().map(|line| if is_wrapping(line) { "" } else { line });
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

/// A Markdown fence or a comment of the kind that people add to JSON.
fn is_wrapping(line: &str) -> bool {
    ["```", "//"].iter().any(|start| line.trim_start().starts_with(start))
}
