//! Reads the rows of a table by its header, when they are not simply a name and then cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cells::starts_with_cell;
use crate::{Refusal, reasons, text};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Name,
    Cells,
    Start,
    End,
    Other,
}

pub struct Columns {
    delimiter: u8,
    roles: Vec<Role>,
}

impl Columns {
    /// Whether the line names a column of names and another that is understood.
    pub fn is_header(line: &str) -> bool {
        let roles: Vec<_> =
            titles(line).iter().flat_map(|it| &it.1).map(|title| role(title)).collect();
        roles.contains(&Role::Name)
            && roles.iter().any(|it| ![Role::Name, Role::Other].contains(it))
    }

    /// `None` for any other title, and for a header that says what a plain line would mean anyway.
    pub fn of_header(line: &str) -> Option<Self> {
        let (delimiter, titles) = titles(line)?;
        let roles: Vec<_> = titles.iter().map(|title| role(title)).collect();
        let count = |wanted| roles.iter().filter(|&&role| role == wanted).count();
        let has_ends = (count(Role::Start), count(Role::End)) == (1, 1);
        let is_clear = count(Role::Name) == 1 && has_ends != (count(Role::Cells) > 0);
        let mut titled = roles.iter().zip(&titles).filter(|(_, title)| !title.is_empty());
        let is_plain =
            *titled.next()?.0 == Role::Name && titled.all(|(&role, _)| role == Role::Cells);
        (is_clear && !is_plain).then_some(Self { delimiter, roles })
    }

    /// The name and the cells of a row.
    pub fn read(&self, line: &str, number: usize) -> Result<(String, String), Refusal> {
        let fields = fields(line, self.delimiter);
        let role = |at: usize| self.roles.get(at).copied().unwrap_or(Role::Other);
        // An unquoted `A1,A2` spills out of its column.
        let spilled = (1..fields.len()).find(|&at| {
            matches!((role(at - 1), role(at)), (Role::Cells | Role::End, Role::Other))
                && starts_with_cell(&fields[at])
        });
        let surplus = (self.roles.len()..fields.len()).find(|&at| !fields[at].is_empty());
        if let Some(at) = spilled.or(surplus) {
            let stray = text::excerpt(&fields[at]);
            return Err(reasons::LIST_STRAY_FIELD.with("line", number).with("text", stray));
        }
        let joined = |roles: &[Role], glue| {
            let filled = (0..fields.len()).filter(|&at| roles.contains(&role(at)));
            let texts = filled.map(|at| fields[at].as_str()).filter(|text| !text.is_empty());
            texts.collect::<Vec<_>>().join(glue)
        };
        let cells = [joined(&[Role::Cells], " "), joined(&[Role::Start, Role::End], "-")];
        Ok((joined(&[Role::Name], ""), cells.join(" ")))
    }
}

/// The line's delimiter, and its fields.
fn titles(line: &str) -> Option<(u8, Vec<String>)> {
    let delimiter = *b"\t;,|".iter().find(|delimiter| line.as_bytes().contains(delimiter))?;
    Some((delimiter, fields(line, delimiter)))
}

fn role(title: &str) -> Role {
    let title = title.to_lowercase().replace('_', " ");
    match title.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ') {
        "name" | "ship" | "ship name" | "nom" | "navire" | "الاسم" | "السفينة" => {
            Role::Name
        }
        "cell" | "cells" | "position" | "positions" | "coordinates" => Role::Cells,
        "case" | "cases" | "الخانات" => Role::Cells,
        "start" | "start cell" | "from" | "début" | "من" => Role::Start,
        "end" | "end cell" | "to" | "fin" | "إلى" => Role::End,
        _ => Role::Other,
    }
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let record = format!("{line}\n");
    let (mut rest, mut field) = (record.as_bytes(), vec![0; record.len()]);
    let mut fields = Vec::new();
    loop {
        let (result, read, written) = reader.read_field(rest, &mut field);
        rest = &rest[read..];
        fields.push(String::from_utf8_lossy(&field[..written]).trim().to_owned());
        if result != (ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}
