//! A position as a few bytes, to hand from a page to its worker. They are never stored.

use super::{LineBoard, LineRules, Placement};
use crate::Seat;

impl LineBoard {
    /// The rules and the cells, without the history.
    pub fn pack(&self) -> Vec<u8> {
        let rules = self.rules();
        let head = [rules.placement() as i32, rules.rows(), rules.columns(), rules.in_a_row()];
        let cells = self.cells().iter().map(|cell| cell.map_or(2, |seat| seat as u8));
        head.into_iter().map(|number| number as u8).chain(cells).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (&[placement, rows, columns, in_a_row], cells) = bytes.split_first_chunk()?;
        let placement = *Placement::ALL.get(usize::from(placement))?;
        let rules = LineRules::new(placement, rows.into(), columns.into(), in_a_row.into()).ok()?;
        let cells = cells.iter().map(|&cell| Seat::BOTH.get(usize::from(cell)).copied());
        Self::from_position(rules, &cells.collect::<Vec<_>>()).ok()
    }
}
