//! A square of water of any size, as an ARIA grid that draws only the cells in view.

mod dragging;
mod scroller;
mod tile;
mod viewport_state;
pub mod words;

use domain::{Cell, column_label};
pub use dragging::Drag;
pub use tile::{Marker, ShipPart, ShipState, Square};
use web_sys::Element;
use yew::prelude::*;

use self::{
    dragging::use_dragging,
    scroller::use_scroller,
    tile::Row,
    viewport_state::{Action, is_small},
};
use super::Shared;
use crate::host;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: &'static str,
    pub label: AttrValue,
    pub size: i32,
    /// Asked only about the cells that are drawn.
    pub look: Callback<Cell, Square>,
    /// Whether picking a cell does something now.
    #[prop_or_default]
    pub open: bool,
    /// A click or a tap, and Enter or Space unless `on_press` takes those.
    #[prop_or_default]
    pub on_pick: Callback<Cell>,
    #[prop_or_default]
    pub on_press: Option<Callback<Cell>>,
    /// The keyboard has moved to this cell.
    #[prop_or_default]
    pub on_step: Callback<Cell>,
    #[prop_or_default]
    pub on_drag: Option<Callback<Drag>>,
    /// Each new value scrolls to its cell and takes the focus.
    #[prop_or_default]
    pub goal: Option<Shared<Cell>>,
    /// Each new value is scrolled into view.
    #[prop_or_default]
    pub follows: Option<Cell>,
    /// The id of a text that explains the keys.
    #[prop_or_default]
    pub help: Option<&'static str>,
}

/// The focus stays on the grid and `aria-activedescendant` names the cell, because a focused cell
/// would take the focus with it when it scrolls out of the document.
#[component]
pub fn Sea(props: &Props) -> Html {
    let &Props { id, size, .. } = props;
    let scroller = use_scroller(size);
    let (drawn, cursor) = (scroller.viewport().drawn(size), scroller.viewport().cursor(size));
    let (first, last) = (drawn.top_left, drawn.bottom_right);

    use_effect_with((scroller.frame.clone(), drawn), move |(frame, _)| {
        host::set_variable(frame, "--span", last.row - first.row + 1);
        host::set_variable(frame, "--row", first.row);
        host::set_variable(frame, "--column", first.column);
    });
    use_effect_with(props.follows, {
        let scroller = scroller.clone();
        move |cell| cell.iter().for_each(|&cell| scroller.step_to(cell))
    });
    use_effect_with(props.goal.clone(), {
        let scroller = scroller.clone();
        move |goal| goal.iter().for_each(|cell| scroller.jump_to(**cell))
    });

    let dragging = use_dragging(&scroller, props.on_drag.clone());
    let onclick = {
        let (scroller, on_pick) = (scroller.clone(), props.on_pick.clone());
        let ends_drag = dragging.as_ref().map(|dragging| dragging.on_click.clone());
        move |event: MouseEvent| {
            let dragged = ends_drag.as_ref().is_some_and(|ends_drag| ends_drag.emit(()));
            if let Some(cell) = clicked_cell(&event).filter(|_| !dragged) {
                scroller.dispatch(Action::Point(cell));
                on_pick.emit(cell);
            }
        }
    };
    let onkeydown = {
        let (scroller, on_step) = (scroller.clone(), props.on_step.clone());
        let on_press = props.on_press.clone().unwrap_or_else(|| props.on_pick.clone());
        move |event: KeyboardEvent| {
            let (key, control) = (event.key(), event.ctrl_key() || event.meta_key());
            let (viewport, cursor) = (scroller.viewport(), scroller.viewport().cursor(size));
            if let Some(to) = viewport.after_key(&key, control, size).filter(|_| !event.alt_key()) {
                event.prevent_default();
                scroller.step_to(to);
                on_step.emit(to);
            } else if key == "Enter" || key == " " {
                event.prevent_default();
                scroller.step_to(cursor);
                // A cell that has been scrolled away is first brought back.
                if !event.repeat() && viewport.shows(cursor) {
                    on_press.emit(cursor);
                }
            }
        }
    };

    let (rows, columns) = (first.row..=last.row, first.column..=last.column);
    let row = |row: i32| {
        let squares: Vec<_> =
            columns.clone().map(|column| props.look.emit(Cell::new(row, column))).collect();
        let (first, cursor) = (Cell::new(row, first.column), (cursor.row == row).then_some(cursor));
        html! { <Row key={row} sea={id} {first} {squares} {cursor} /> }
    };
    html! {
        // Cells keep their labels in every language, so the board is not mirrored.
        <div ref={&scroller.frame} class={classes!("sea", (!is_small(size)).then_some("sea-large"))} dir="ltr">
            { labels("sea-columns", columns.clone().map(column_label)) }
            { labels("sea-rows", rows.clone().map(|row| (row + 1).to_string())) }
            <div
                ref={&scroller.grid}
                {id}
                role="grid"
                tabindex="0"
                class={classes!("sea-grid", props.open.then_some("sea-open"))}
                aria-label={&props.label}
                aria-describedby={props.help}
                aria-rowcount={size.to_string()}
                aria-colcount={size.to_string()}
                aria-activedescendant={format!("{id}-{cursor}")}
                onpointerdown={dragging.as_ref().map(|dragging| dragging.on_press.clone())}
                onpointermove={dragging.as_ref().map(|dragging| dragging.on_move.clone())}
                onscroll={let scroller = scroller.clone(); move |_| _ = scroller.measure()}
                {onclick}
                {onkeydown}
            >
                <div class="sea-sheet"><div class="sea-drawn">{ for rows.map(row) }</div></div>
            </div>
        </div>
    }
}

fn labels(edge: &'static str, labels: impl Iterator<Item = String>) -> Html {
    html! {
        <div class={classes!("sea-labels", edge)} aria-hidden="true">
            <div><div>{ for labels.map(|label| html! { <span>{ label }</span> }) }</div></div>
        </div>
    }
}

fn clicked_cell(event: &MouseEvent) -> Option<Cell> {
    Cell::from_label(&event.target_dyn_into::<Element>()?.get_attribute("data-cell")?)
}

/// From the browser's secure source, since an opponent must not be able to guess a shuffled fleet.
pub fn seed() -> u64 {
    let mut bytes = [0; 8];
    let crypto = crate::host::window().crypto();
    crypto
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes))
        .expect("a browser that runs WebAssembly has random numbers");
    u64::from_le_bytes(bytes)
}
