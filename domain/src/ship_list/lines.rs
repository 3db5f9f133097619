//! Reads one ship a line.

use super::ShipList;
use super::cells::{CellReader, SEPARATORS, label, starts_with_cell};
use super::columns::Columns;
use crate::{Cell, Refusal, ShipDraft, reasons, text};

pub fn read(typed: &str) -> Result<ShipList, Refusal> {
    let mut list = ShipList::default();
    let mut reader = CellReader::default();
    let mut columns = None;
    for (row, number) in typed.lines().zip(1..) {
        let line = without_bullet(row.trim_matches(is_padding));
        if line.chars().all(|c| is_padding(c) || c == '"') {
            continue;
        }
        if line.starts_with('"') && line.matches('"').count() % 2 == 1 {
            return Err(reasons::LIST_OPEN_QUOTE.with("line", number));
        }
        if is_comment(line) || (list.ships.is_empty() && is_title(line)) {
            if list.ships.is_empty() {
                columns = Columns::of_header(row).or(columns);
            }
            list.titles.push(line.to_owned());
            continue;
        }
        let ship = match &columns {
            Some(columns) => {
                let (name, cells) = columns.read(row, number)?;
                let name = Some(name).filter(|name| !name.is_empty());
                ShipDraft { name, cells: reader.read(&cells, number)? }
            }
            None => ship(line, number, &mut reader)?,
        };
        if list.ships.last().is_some_and(|above| may_continue(above, &ship)) {
            let name = text::excerpt(&ship.name.unwrap_or_default());
            return Err(reasons::LIST_SPLIT_SHIP.with("line", number).with("ship", name));
        }
        list.ships.push(ship);
    }
    Ok(list)
}

fn ship(line: &str, number: usize, reader: &mut CellReader) -> Result<ShipDraft, Refusal> {
    let (name, rest) = split_name(line);
    let unclear = || {
        let first = rest.split(is_padding).next().unwrap_or(rest);
        reasons::LIST_NO_NAME.with("line", number).with("text", text::excerpt(first))
    };
    if name.is_empty() {
        return Err(unclear());
    }
    let cells = reader.read(rest, number)?;
    let Some((&first, others)) = cells.split_first() else {
        return Err(reasons::LIST_NO_CELLS.with("line", number).with("ship", text::excerpt(&name)));
    };
    // `Carrier A1, A2` is plain, but in `Boat U2, A1, A2` the first cell may end the name.
    let is_unmarked = line.strip_suffix(rest).is_some_and(|start| start.trim_end() == name);
    let is_apart = !others.is_empty() && !others.iter().any(|&other| touch(first, other));
    if is_unmarked && is_apart && !rest.starts_with(SEPARATORS) {
        return Err(unclear());
    }
    Ok(ShipDraft { name: Some(name), cells })
}

/// Whether this looks like a table with a row for each cell, as opposed to two ships of one name.
fn may_continue(above: &ShipDraft, ship: &ShipDraft) -> bool {
    above.name == ship.name
        && matches!((&above.cells[..], &ship.cells[..]), (&[a], &[b]) if touch(a, b))
}

/// By a side or a corner.
fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

/// `#1` is a name.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// Drops the `- ` or `3. ` of a list.
fn without_bullet(line: &str) -> &str {
    let is_number = |word: &str| word.strip_suffix(['.', ')']).and_then(text::number).is_some();
    match line.split_once(char::is_whitespace) {
        Some((bullet, rest)) if matches!(bullet, "-" | "*" | "•") || is_number(bullet) => {
            rest.trim_start()
        }
        _ => line,
    }
}

/// A line without a cell. With a colon it could be a ship whose cells are missing, so then it has
/// to say that it is a title.
fn is_title(line: &str) -> bool {
    let has_cell = line.split(|c| is_padding(c) || c == ':').any(starts_with_cell);
    let lower = line.to_ascii_lowercase();
    let says_so = ["fleet", "ships", "list", "title"].iter().any(|word| lower.contains(word));
    !has_cell && (says_so || !line.contains(':'))
}

/// The name, and the rest of the line. The name is empty when the line starts with a cell.
fn split_name(line: &str) -> (String, &str) {
    if let Some(quoted) = quoted_name(line) {
        return quoted;
    }
    let (name, rest) = at_colon(line).unwrap_or_else(|| {
        let first_field = line.split(SEPARATORS).next().unwrap_or(line);
        let words = first_field.split_inclusive(char::is_whitespace);
        line.split_at(words.take_while(|word| !starts_with_cell(word)).map(str::len).sum())
    });
    let is_trailer = |c| is_padding(c) || matches!(c, '-' | '–' | '—' | '=');
    (name.trim_end_matches(is_trailer).to_owned(), rest)
}

/// A first field in quotes, as spreadsheets write it, in which `""` stands for one quote.
fn quoted_name(line: &str) -> Option<(String, &str)> {
    let mut rest = line.strip_prefix('"')?;
    let mut name = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        name.push_str(part);
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            // A spreadsheet quotes the whole line when it sits in a single cell.
            None if after.is_empty() => {
                let inner = line.trim_matches('"');
                return Some(split_name(inner));
            }
            None => {
                return Some((name.trim().to_owned(), after.trim_start().trim_start_matches(':')));
            }
        }
        name.push('"');
    }
}

/// Splits at the first colon, unless that joins a range as in `Destroyer, B7:B8`.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once([':', '：'])?;
    let ends_in_cell = name.rsplit(is_padding).next().and_then(label).is_some();
    let is_range = ends_in_cell && !rest.starts_with(is_padding);
    (!is_range).then_some((name, rest))
}
