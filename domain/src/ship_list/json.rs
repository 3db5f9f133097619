//! Reads a list of ships from JSON.

use super::ShipList;
use super::cells::CellReader;
use super::document::Json;
use crate::ship::nfc;
use crate::{Cell, Refusal, ShipDraft, reasons};

/// Reads a list of ships or an object of names and cells, on its own or under `ships`.
pub fn read(text: &str) -> Result<ShipList, Refusal> {
    let document: Json = serde_json::from_str(text).map_err(|error| {
        reasons::LIST_BAD_JSON.with("line", error.line()).with("column", error.column())
    })?;
    let size = document.field("size").map(|size| size.integer().ok_or(reasons::LIST_JSON_SIZE));
    let listed = document.field("ships").or(document.field("fleet")).unwrap_or(&document);
    let entries: Vec<_> = match listed {
        Json::List(ships) => ships.iter().map(|ship| (None, ship)).collect(),
        Json::Object(ships) if listed.field("cells").is_none() => ships
            .iter()
            .filter(|(name, _)| !name.eq_ignore_ascii_case("size"))
            .map(|(name, cells)| (Some(name), cells))
            .collect(),
        ship => vec![(None, ship)],
    };
    let mut reader = CellReader::default();
    let ships = entries.into_iter().zip(1..).map(|((name, value), number)| {
        ship(name, value, &mut reader).ok_or_else(|| reasons::LIST_JSON_SHIP.with("number", number))
    });
    let ships = ships.collect::<Result<_, _>>();
    reader.check_count()?;
    Ok(ShipList { ships: ships?, size: size.transpose()?, ..ShipList::default() })
}

fn ship(key: Option<&String>, value: &Json, reader: &mut CellReader) -> Option<ShipDraft> {
    let name = match value.field("name") {
        Some(Json::Text(name)) => Some(name.clone()),
        Some(number @ Json::Number(_)) => number.integer().map(|number| number.to_string()),
        _ => key.cloned(),
    };
    let cells = match value.field("cells").unwrap_or(value) {
        Json::List(items) => {
            items.iter().map(|item| cells(item, reader)).collect::<Option<Vec<_>>>()?.concat()
        }
        Json::Text(labels) => reader.read(labels, 0).ok()?,
        _ => return None,
    };
    Some(ShipDraft { name: name.as_deref().map(on_one_line), cells })
}

fn on_one_line(name: &str) -> String {
    let lines = name.lines().map(str::trim).filter(|line| !line.is_empty());
    nfc(&lines.collect::<Vec<_>>().join(" "))
}

/// Numbers count from 0, as in the API.
fn cells(value: &Json, reader: &mut CellReader) -> Option<Vec<Cell>> {
    let (row, column) = match value {
        Json::Text(labels) => return reader.read(labels, 0).ok(),
        Json::List(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
        _ => (value.field("row")?, value.field("column").or(value.field("col"))?),
    };
    Some(vec![Cell::new(row.integer()?, column.integer()?)])
}
