use domain::Cell;
use yew::prelude::*;

use super::{Square, tile::Tile};

#[derive(PartialEq, Properties)]
pub struct Props {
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
pub fn Row(&Props { sea, first, ref squares, cursor }: &Props) -> Html {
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
