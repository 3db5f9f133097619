use domain::Cell;
use yew::prelude::*;

use super::{Hull, HullState, Peg, Square};
use crate::t;

const JOINS: [&str; 4] = ["joins-up", "joins-right", "joins-down", "joins-left"];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The id of the grid.
    pub sea: &'static str,
    pub cell: Cell,
    pub square: Square,
    pub is_cursor: bool,
}

/// A component of its own, so that a click redraws only the cells that it changes.
#[component]
pub fn Tile(Props { sea, cell, square, is_cursor }: &Props) -> Html {
    let peg = square.peg.map(|peg| match peg {
        Peg::Miss => "peg-miss",
        Peg::Hit => "peg-hit",
        Peg::Aimed => "peg-aimed",
    });
    let class = classes!(
        "sea-cell",
        square.hull.as_ref().map(hull_classes),
        peg,
        square.is_last.then_some("sea-last"),
        is_cursor.then_some("sea-cursor"),
    );
    html! {
        <div
            role="gridcell"
            id={format!("{sea}-{cell}")}
            {class}
            data-cell={cell.to_string()}
            aria-colindex={(cell.column + 1).to_string()}
            aria-label={describe(*cell, square)}
        />
    }
}

fn hull_classes(hull: &Hull) -> Classes {
    let state = match hull.state {
        HullState::Afloat => None,
        HullState::Selected => Some("hull-selected"),
        HullState::Lifted => Some("hull-lifted"),
        HullState::Overlapping => Some("hull-overlapping"),
        HullState::Sunk => Some("hull-sunk"),
    };
    let joins = JOINS.into_iter().zip(hull.joins).filter_map(|(class, on)| on.then_some(class));
    classes!("hull", state, joins.collect::<Classes>())
}

fn describe(cell: Cell, square: &Square) -> String {
    let (row, column) = (cell.row + 1, cell.column + 1);
    let place = t!("cell-labelled", label = cell.to_string(), row = row, column = column);
    let marked = match square.peg {
        Some(Peg::Miss) => t!("sea-miss", place = place),
        Some(Peg::Hit) => t!("sea-hit", place = place),
        Some(Peg::Aimed) => t!("sea-aimed", place = place),
        None if square.hull.is_some() => place,
        None => t!("cell-empty", place = place),
    };
    let Some(Hull { name, state, .. }) = &square.hull else { return marked };
    match state {
        HullState::Afloat => t!("sea-ship", place = marked, ship = name),
        HullState::Selected | HullState::Lifted => t!("sea-selected", place = marked, ship = name),
        HullState::Overlapping => t!("sea-overlapping", place = marked, ship = name),
        HullState::Sunk => t!("sea-sunk", place = marked, ship = name),
    }
}
