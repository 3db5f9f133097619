use std::rc::Rc;

use domain::{
    Cell,
    line::{LineBoard, Piece, Placement, Side},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{
    frame::Frame,
    reducer::{Action, Cursor, Key},
    tile::{Arrival, Content, Note, Tile},
    words,
};
use crate::{i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: Rc<LineBoard>,
    /// Whether the viewer may move.
    pub open: bool,
    /// Where a move waits for its confirmation.
    pub chosen: Option<Cell>,
    /// Whether the last piece has just been played.
    pub arriving: bool,
    pub notes: Vec<Note>,
    pub on_pick: Callback<Cell>,
}

/// The board as an ARIA grid with one tab stop.
#[component]
pub fn Grid(props: &Props) -> Html {
    let board = &*props.board;
    let rules = board.rules();
    let node = use_node_ref();
    let cursor = use_reducer_eq(Cursor::default);

    let onkeydown = {
        let (node, on_pick) = (node.clone(), props.on_pick.clone());
        move |event: KeyboardEvent| {
            let Some(from) = cell_of(&event).filter(|_| !event.alt_key()) else { return };
            let name = event.key();
            let mirrored = rules.placement() == Placement::Anywhere && i18n::is_right_to_left();
            if let Some(to) =
                (Key { name: &name, control: event.ctrl_key(), mirrored }).leads(from, rules)
            {
                event.prevent_default();
                focus(&node, to);
            } else if name == "Enter" || name == " " {
                event.prevent_default();
                // A key held down must not play both sides' moves.
                if !event.repeat() {
                    on_pick.emit(from);
                }
            }
        }
    };
    let dispatcher = cursor.dispatcher();
    let dispatch = Callback::from(move |action| dispatcher.dispatch(action));
    let onfocusin = dispatch.filter_reform(|event: FocusEvent| {
        let by_keyboard = event.target_dyn_into::<Element>()?.matches(":focus-visible").ok()?;
        Some(Action::Focus { cell: cell_of(&event)?, by_keyboard })
    });
    let onpointerover = dispatch.filter_reform(|event: PointerEvent| {
        cell_of(&event).filter(|_| event.pointer_type() != "touch").map(Action::Hover)
    });
    let onclick = props.on_pick.filter_reform(|event: MouseEvent| cell_of(&event));

    let aim = cursor.aim.filter(|_| props.open);
    let ghost =
        aim.and_then(|cell| board.landing(&board.move_towards(cell)).ok()).map(|piece| piece.cell);
    let last = board.history().last();
    let winning = board.outcome().map_or(&[][..], |outcome| &outcome.winning_cells);
    let tile = |cell: Cell| {
        let last = last.filter(|piece| piece.cell == cell);
        html! {
            <Tile
                {cell}
                placement={rules.placement()}
                content={content(board, cell, ghost, props.chosen)}
                note={props.notes.iter().find(|note| note.cell == cell).cloned()}
                is_stop={cell == cursor.stop(rules)}
                is_last={last.is_some()}
                is_winning={winning.contains(&cell)}
                arrival={last.filter(|_| props.arriving).map(|piece| arrival(piece, rules.columns()))}
            />
        }
    };

    html! {
        <Frame {rules} lines={board.winning_lines()}>
            <div
                ref={node}
                role="grid"
                class={classes!("board-grid", props.open.then_some("board-open"))}
                aria-label={t!("board-name", game = words::game_name(rules))}
                onclick={move |event| { onclick.emit(event); }}
                onfocusin={move |event| { onfocusin.emit(event); }}
                onpointerover={move |event| { onpointerover.emit(event); }}
                onfocusout={dispatch.reform(|_| Action::Leave)}
                onpointerout={dispatch.reform(|_| Action::Leave)}
                {onkeydown}
            >
                for row in 0..rules.rows() {
                    <div role="row">{ for (0..rules.columns()).map(|column| tile(Cell::new(row, column))) }</div>
                }
            </div>
        </Frame>
    }
}

fn content(board: &LineBoard, cell: Cell, ghost: Option<Cell>, chosen: Option<Cell>) -> Content {
    match (board.at(cell), board.turn()) {
        (Some(seat), _) => Content::Piece(seat),
        (None, Some(seat)) if chosen == Some(cell) => Content::Chosen(seat),
        (None, Some(seat)) if ghost == Some(cell) => Content::Ghost(seat),
        (None, Some(_)) if board.rules().placement() != Placement::Anywhere => {
            if board.is_playable(cell) { Content::Playable } else { Content::OutOfReach }
        }
        (None, _) => Content::Empty,
    }
}

fn arrival(&Piece { cell, side, .. }: &Piece, columns: i32) -> Arrival {
    let distance = match side {
        Some(Side::Left) => cell.column + 1,
        Some(Side::Right) => columns - cell.column,
        None => cell.row + 1,
    };
    Arrival { side, distance }
}

fn cell_of(event: &Event) -> Option<Cell> {
    let tile = event.target_dyn_into::<Element>()?.closest("[data-cell]").ok()??;
    Cell::from_label(&tile.get_attribute("data-cell")?)
}

fn focus(grid: &NodeRef, cell: Cell) -> Option<()> {
    let tile = grid.cast::<Element>()?.query_selector(&format!("[data-cell={cell}]")).ok()??;
    tile.unchecked_into::<HtmlElement>().focus().ok()
}
