//! Makes ships of the rows of a list that has a row for each cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Area, Cell, Refusal, ShipDraft, reasons, text};

pub struct Row {
    pub line: usize,
    pub ship: ShipDraft,
}

/// Rows of one name and one cell each are one ship if they all touch, and a ship each if none do.
/// Anything between is ambiguous, and so are such rows in a list whose other rows are whole ships.
pub fn ships(rows: Vec<Row>) -> Result<Vec<ShipDraft>, Refusal> {
    let mut rows_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        if let (Some(name), [_]) = (&row.ship.name, &row.ship.cells[..]) {
            rows_by_name.entry(comparable(name)).or_default().push(index);
        }
    }
    let has_whole_ships = rows.iter().any(|row| row.ship.cells.len() > 1);
    let cell = |index: usize| rows[index].ship.cells[0];
    let mut ships: Vec<_> = rows.iter().map(|row| Some(row.ship.clone())).collect();
    for indices in rows_by_name.into_values() {
        let mut apart: BTreeSet<_> = indices.iter().map(|&index| cell(index)).collect();
        if !apart.iter().any(|&one| neighbours(one).any(|other| apart.contains(&other))) {
            continue;
        }
        let name = rows[indices[0]].ship.name.clone();
        remove_connected(&mut apart, cell(indices[0]));
        let stray = indices.iter().find(|&&index| apart.contains(&cell(index)));
        if let Some(&index) = stray.or(has_whole_ships.then_some(&indices[1])) {
            let refusal = reasons::LIST_SPLIT_SHIP.with("line", rows[index].line);
            return Err(refusal.with("ship", text::excerpt(&name.unwrap_or_default())));
        }
        indices.iter().for_each(|&index| ships[index] = None);
        let cells = indices.iter().map(|&index| cell(index)).collect();
        ships[indices[0]] = Some(ShipDraft { name, cells });
    }
    Ok(ships.into_iter().flatten().collect())
}

/// A name that is typed on every row varies in letter case, width, spaces and full stops.
fn comparable(name: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        _ => c,
    };
    let kept = name.chars().map(narrow).filter(|&c| !c.is_whitespace() && c != '.');
    kept.flat_map(char::to_lowercase).collect()
}

/// By a side or a corner.
pub fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    let corner = |by| Cell::new(cell.row.saturating_add(by), cell.column.saturating_add(by));
    Area::between(corner(-1), corner(1)).cells().filter(move |&other| other != cell)
}

fn remove_connected(cells: &mut BTreeSet<Cell>, start: Cell) {
    let mut reached = vec![start];
    while let Some(cell) = reached.pop() {
        if cells.remove(&cell) {
            reached.extend(neighbours(cell));
        }
    }
}
