//! The rows and cells of a sea.

use domain::Cell;
use yew::prelude::*;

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
    let marker = square.marker.map(|marker| match marker {
        Marker::Miss => "peg-miss",
        Marker::Hit => "peg-hit",
        Marker::Aimed => "peg-aimed",
    });
    let class = classes!(
        "sea-cell",
        square.part.as_ref().map(ship_classes),
        marker,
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

fn ship_classes(part: &ShipPart) -> Classes {
    let state = match part.state {
        ShipState::Afloat => None,
        ShipState::Selected => Some("hull-selected"),
        ShipState::Lifted => Some("hull-lifted"),
        ShipState::Overlapping => Some("hull-overlapping"),
        ShipState::Sunk => Some("hull-sunk"),
    };
    let joins = JOINS.into_iter().zip(part.joins).filter_map(|(class, on)| on.then_some(class));
    classes!("hull", state, joins.collect::<Classes>())
}

fn describe(cell: Cell, square: &Square) -> String {
    let (row, column) = (cell.row + 1, cell.column + 1);
    let place = t!("cell-labelled", label = cell.to_string(), row = row, column = column);
    let marked = match square.marker {
        Some(Marker::Miss) => t!("sea-miss", place = place),
        Some(Marker::Hit) => t!("sea-hit", place = place),
        Some(Marker::Aimed) => t!("sea-aimed", place = place),
        None if square.part.is_some() => place,
        None => t!("cell-empty", place = place),
    };
    let Some(ShipPart { name, state, .. }) = &square.part else { return marked };
    match state {
        ShipState::Afloat => t!("sea-ship", place = marked, ship = name),
        ShipState::Selected | ShipState::Lifted => t!("sea-selected", place = marked, ship = name),
        ShipState::Overlapping => t!("sea-overlapping", place = marked, ship = name),
        ShipState::Sunk => t!("sea-sunk", place = marked, ship = name),
    }
}

#[derive(PartialEq, Properties)]
pub struct RowProps {
    /// The id of the grid.
    pub sea: &'static str,
    /// The cell of the first square.
    pub first: Cell,
    pub squares: Vec<Square>,
    /// The cursor, if it is in this row.
    pub cursor: Option<Cell>,
}

/// A component of its own, so that a click passes over the rows that it does not change.
#[component]
pub fn Row(&RowProps { sea, first, ref squares, cursor }: &RowProps) -> Html {
    let tile = |(square, column): (&Square, i32)| {
        let cell = Cell::new(first.row, column);
        html! { <Tile key={column} {sea} {cell} square={square.clone()} is_cursor={cursor == Some(cell)} /> }
    };
    html! {
        <div role="row" aria-rowindex={(first.row + 1).to_string()}>
            { for squares.iter().zip(first.column..).map(tile) }
        </div>
    }
}

/// What one cell shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square {
    pub part: Option<ShipPart>,
    pub marker: Option<Marker>,
    /// Whether the latest shot or mark fell here.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Miss,
    Hit,
    /// A shot that waits for its confirmation or its result.
    Aimed,
}

/// The part of a ship that lies on one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipPart {
    pub name: String,
    pub state: ShipState,
    /// Whether the ship goes on above, to the right, below and to the left.
    pub joins: [bool; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShipState {
    Afloat,
    Selected,
    /// Picked up with the keyboard.
    Lifted,
    Overlapping,
    Sunk,
}

impl ShipPart {
    /// `cells` are the whole ship's, in row order.
    pub fn new(name: String, cells: &[Cell], at: Cell, state: ShipState) -> Self {
        let joins = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(down, right)| {
            cells.binary_search(&Cell::new(at.row + down, at.column + right)).is_ok()
        });
        Self { name, state, joins }
    }
}
