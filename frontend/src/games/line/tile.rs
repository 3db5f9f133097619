use domain::{
    Cell, Seat,
    line::{Placement, Side},
};
use yew::prelude::*;

use super::{piece, words};
use crate::{host, t};

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Empty,
    /// Empty, and the next piece may rest here.
    Playable,
    /// Empty, with nothing to rest against yet.
    OutOfReach,
    /// A preview of the next piece.
    Ghost(Seat),
    /// A move that waits for its confirmation.
    Chosen(Seat),
    Piece(Seat),
}

/// How a piece that was just played comes in.
#[derive(Clone, Copy, PartialEq)]
pub struct Arrival {
    pub side: Option<Side>,
    /// How many cells it travels.
    pub distance: i32,
}

/// What is known about playing on a cell.
#[derive(Clone, PartialEq)]
pub struct Note {
    pub cell: Cell,
    /// A few characters, or none where the board is too crowded.
    pub text: AttrValue,
    /// The same in words, for a screen reader.
    pub spoken: AttrValue,
    pub class: &'static str,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub cell: Cell,
    pub placement: Placement,
    pub content: Content,
    pub note: Option<Note>,
    pub is_stop: bool,
    pub is_last: bool,
    pub is_winning: bool,
    pub arrival: Option<Arrival>,
}

/// One cell. It is a component so that a move redraws only the cells that it changes.
#[component]
pub fn Tile(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.arrival), |(node, arrival)| {
        if let Some(arrival) = arrival {
            host::set_variable(node, "--distance", arrival.distance);
        }
    });

    let (state, drawn) = match props.content {
        Content::Empty => (None, None),
        Content::Playable => (Some("tile-playable"), None),
        Content::OutOfReach => (Some("tile-idle"), None),
        Content::Ghost(seat) => (Some("tile-ghost"), Some(seat)),
        Content::Chosen(seat) => (Some("tile-chosen"), Some(seat)),
        Content::Piece(seat) => (None, Some(seat)),
    };
    let arrival = props.arrival.map(|arrival| match (props.placement, arrival.side) {
        (Placement::Anywhere, _) => "tile-placed",
        (Placement::Drop, _) => "tile-dropped",
        (Placement::Sides, Some(Side::Right)) => "tile-from-right",
        (Placement::Sides, _) => "tile-from-left",
    });
    let marks = (props.is_last.then_some("tile-last"), props.is_winning.then_some("tile-winning"));

    html! {
        <div
            ref={node}
            role="gridcell"
            class={classes!("tile", state, arrival, marks.0, marks.1)}
            tabindex={if props.is_stop { "0" } else { "-1" }}
            aria-label={props.note.as_ref().map_or_else(|| name(props), |note| t!("cell-noted", cell = name(props), note = note.spoken))}
            data-cell={props.cell.to_string()}
        >
            if let Some(note) = props.note.as_ref().filter(|note| !note.text.is_empty()) {
                <span class={note.class}><bdi>{ note.text.clone() }</bdi></span>
            }
            { drawn.map(piece) }
        </div>
    }
}

fn name(props: &Props) -> String {
    let place = words::position(props.placement, props.cell);
    match props.content {
        Content::Piece(seat) => {
            let player = words::symbol(seat);
            match (props.is_winning, props.is_last) {
                (true, _) => t!("cell-winning", place = place, player = player),
                (false, true) => t!("cell-last", place = place, player = player),
                (false, false) => t!("cell-piece", place = place, player = player),
            }
        }
        Content::Chosen(_) => t!("cell-chosen", place = place),
        Content::Playable | Content::Ghost(_) if props.placement != Placement::Anywhere => {
            t!("cell-playable", place = place)
        }
        _ => t!("cell-empty", place = place),
    }
}
