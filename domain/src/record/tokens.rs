//! Splits move text into tags and words.

use super::ReadError;
use crate::{reasons, text};

const QUOTES: [char; 3] = ['"', '“', '”'];
/// Brackets and quotes are among them, for a list that was copied out of a program.
const SEPARATORS: &str = ",;،|[]\"'“”‘’`";

pub enum Token<'a> {
    Tag { name: &'a str, value: String },
    Word(&'a str),
}

/// Each token with its line. Comments, in braces or after a leading `#`, are dropped.
pub fn split(text: &str) -> Result<Vec<(usize, Token<'_>)>, ReadError> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    let mut starts_line = true;
    while let Some(first) = rest.chars().next() {
        let unclosed = || {
            let opening = text::excerpt(rest.lines().next().unwrap_or_default());
            ReadError::at(line, reasons::RECORD_UNCLOSED.with("text", opening))
        };
        let after = if let Some((name, quoted)) = tag_opening(rest) {
            let (value, after) = tag_value(quoted).ok_or_else(unclosed)?;
            tokens.push((line, Token::Tag { name, value }));
            after
        } else if first == '{' {
            rest.split_once('}').ok_or_else(unclosed)?.1
        } else if first == '#' && starts_line {
            rest.trim_start_matches(|c| c != '\n')
        } else if is_separator(first) {
            &rest[first.len_utf8()..]
        } else {
            let (word, after) = rest.split_at(word_length(rest));
            tokens.push((line, Token::Word(word)));
            after
        };
        starts_line = first == '\n' || (starts_line && first.is_whitespace());
        line += rest[..rest.len() - after.len()].matches('\n').count();
        rest = after;
    }
    Ok(tokens)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

/// A closing parenthesis ends its word, as in `(2,R)(3,L)` and `1)b2`.
fn word_length(text: &str) -> usize {
    let length = text.find(|c| is_separator(c) || c == '{').unwrap_or(text.len());
    text[..length].find(')').map_or(length, |at| at + 1)
}

/// The name of a tag that begins here, and what follows its opening quote.
fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let quoted = rest.trim_start().strip_prefix(QUOTES)?;
    (!name.is_empty()).then_some((name, quoted))
}

/// The value up to the quote and bracket that close its tag, and what follows them.
fn tag_value(quoted: &str) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), quoted.chars());
    // A value in plain quotes may hold curly ones, so those close it only if no plain one does.
    let is_plain = quoted.lines().next()?.contains('"');
    loop {
        let c = chars.next().filter(|&c| c != '\n')?;
        let closes = if is_plain { c == '"' } else { QUOTES.contains(&c) };
        match chars.as_str().trim_start_matches(' ').strip_prefix(']') {
            Some(after) if closes => return Some((value, after)),
            _ => value.push(if c == '\\' { chars.next()? } else { c }),
        }
    }
}
