//! Reads one ship, or one cell of a ship, a line.

use super::ShipList;
use super::cells::{CellReader, SEPARATORS, label, starts_with_cell};
use super::columns::Columns;
use super::grouping::{self, Row, touch};
use super::records::{self, is_comment};
use crate::{Refusal, ShipDraft, reasons, text};

const TOTALS: [&str; 9] =
    ["total", "totals", "subtotal", "sum", "totaux", "somme", "المجموع", "مجموع", "الإجمالي"];

pub fn read(typed: &str) -> Result<ShipList, Refusal> {
    let mut list = ShipList::default();
    let mut rows: Vec<Row> = Vec::new();
    let mut reader = CellReader::default();
    let mut columns = None;
    for (record, number) in records::split(typed)? {
        let line = without_bullet(record.trim_matches(is_padding));
        if line.chars().all(|c| is_padding(c) || c == '"') {
            continue;
        }
        if is_comment(line) || (rows.is_empty() && is_title(line)) {
            if rows.is_empty() {
                columns = Columns::of_header(&record).or(columns);
            }
            let is_rule = !line.contains(char::is_alphanumeric);
            list.titles.extend((!is_rule && !Columns::is_header(&record)).then(|| line.to_owned()));
            continue;
        }
        if is_total(line) {
            list.totals.push(line.to_owned());
            continue;
        }
        let above = rows.last().map(|row| &row.ship);
        let ship = match &columns {
            None => match name_above(above, line).filter(|_| record.starts_with(SEPARATORS)) {
                None => ship(line, number, &mut reader)?,
                name => ShipDraft { name, cells: reader.read(line, number)? },
            },
            Some(columns) => {
                let (name, typed_cells) = columns.read(&record, number)?;
                let cells = reader.read(&typed_cells, number)?;
                if cells.is_empty() {
                    return Err(no_cells(if name.is_empty() { line } else { &name }, number));
                }
                let name = Some(name).filter(|name| !name.is_empty());
                ShipDraft { name: name.or_else(|| name_above(above, &typed_cells)), cells }
            }
        };
        rows.push(Row { line: number, ship });
    }
    Ok(ShipList { ships: grouping::ships(rows)?, ..list })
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
        return Err(no_cells(&name, number));
    };
    // `Carrier A1, A2` is plain, but in `Boat U2, A1, A2` the first cell may end the name.
    let is_unmarked = line.strip_suffix(rest).is_some_and(|start| start.trim_end() == name);
    let is_apart = !others.is_empty() && !others.iter().any(|&other| touch(first, other));
    if is_unmarked && is_apart && !rest.starts_with(SEPARATORS) {
        return Err(unclear());
    }
    Ok(ShipDraft { name: Some(name), cells })
}

fn no_cells(name: &str, number: usize) -> Refusal {
    reasons::LIST_NO_CELLS.with("line", number).with("ship", text::excerpt(name))
}

/// A table with a row for each cell may name a ship on its first row only.
fn name_above(above: Option<&ShipDraft>, typed_cell: &str) -> Option<String> {
    let (above, cell) = (above?, label(typed_cell.trim_matches(|c| is_padding(c) || c == '"'))?);
    above.name.clone().filter(|_| matches!(above.cells[..], [other] if touch(cell, other)))
}

/// A line without a cell that says it is a total, or that holds nothing but numbers.
fn is_total(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let only_numbers =
        line.contains(char::is_numeric) && words.clone().all(|word| text::number(word).is_some());
    let says_so = |word: &str| TOTALS.contains(&word.to_lowercase().as_str());
    !has_cell(line) && (only_numbers || words.any(says_so))
}

fn has_cell(line: &str) -> bool {
    line.split(|c| is_padding(c) || c == ':').any(starts_with_cell)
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
    let lower = line.to_ascii_lowercase();
    let says_so = ["fleet", "ships", "list", "title"].iter().any(|word| lower.contains(word));
    !has_cell(line) && (says_so || !line.contains(':'))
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
