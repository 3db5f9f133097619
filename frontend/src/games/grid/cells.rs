use domain::{Cell, Seat};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{
    Animation, Frame, GridBoard,
    cursor_state::{Action, Cursor, Key},
};
use crate::{games::Shared, host, i18n, t};

/// In CSS pixels.
const FINGER_WIDTH: i32 = 30;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub board: GridBoard,
    /// Whether the viewer may move.
    pub open: bool,
    /// Where a move waits for its confirmation.
    pub chosen: Option<Cell>,
    /// Whether the last piece has just been played.
    pub is_animated: bool,
    pub notes: Vec<Note>,
    /// A cell, and whether a finger may have meant its neighbour.
    pub on_pick: Callback<(Cell, bool)>,
}

/// The board as an ARIA grid with one tab stop. `pages/device.html` prerenders the same markup.
#[component]
pub fn Grid(props: &Props) -> Html {
    let board = &props.board;
    let (corner, Frame { labels, lines, follows_text, is_bottom_up }) =
        (board.area().bottom_right, board.frame());
    let (rows, columns) = (corner.row + 1, corner.column + 1);
    let (node, frame) = (use_node_ref(), use_node_ref());
    let cursor = use_reducer_eq(Cursor::default);
    let game = use_memo(board.rules_link(), |_| Shared::new(board.restarted()));
    use_effect_with((frame.clone(), rows, columns), move |(frame, ..)| {
        host::set_variable(frame, "--rows", rows);
        host::set_variable(frame, "--columns", columns);
    });

    let onkeydown = {
        let (node, on_pick) = (node.clone(), props.on_pick.clone());
        move |event: KeyboardEvent| {
            let Some(from) = cell_of(&event).filter(|_| !event.alt_key()) else { return };
            let name = event.key();
            let mirrored = follows_text && i18n::is_right_to_left();
            if let Some(to) =
                (Key { name: &name, control: event.ctrl_key(), mirrored, is_bottom_up })
                    .target(from, corner)
            {
                event.prevent_default();
                focus(&node, to);
            } else if name == "Enter" || name == " " {
                event.prevent_default();
                // A key held down must not play both sides' moves.
                if !event.repeat() {
                    on_pick.emit((from, false));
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
    let is_confirming = props.chosen.is_some();
    let onclick = props.on_pick.filter_reform(move |event: MouseEvent| {
        // The second half of a double tap would be the other player's move.
        let cell = cell_of(&event).filter(|_| event.detail() != 2 || is_confirming)?;
        let is_narrow =
            event.target_dyn_into::<Element>()?.closest("[data-cell]").ok()??.client_width()
                < FINGER_WIDTH;
        Some((cell, is_narrow && host::window().navigator().max_touch_points() > 0))
    });

    let aim = cursor.aim.filter(|_| props.open);
    let preview = aim.and_then(|cell| board.landing(&board.move_at(cell)).ok()).map(|it| it.cell);
    let last = board.history().last().map(|piece| piece.cell);
    let winning = board.outcome().map_or(&[][..], |outcome| &outcome.winning_cells);
    let turn = board.turn();
    let tile = |cell: Cell| {
        let content = match (board.at(cell), turn) {
            (Some(seat), _) => Content::Piece(seat),
            (None, Some(seat)) if props.chosen == Some(cell) => Content::Chosen(seat),
            (None, Some(seat)) if preview == Some(cell) => Content::Preview(seat),
            (None, _) => Content::Empty,
        };
        html! {
            <Tile
                game={(*game).clone()}
                {cell}
                {content}
                is_playable={turn.filter(|_| board.at(cell).is_none()).and_then(|_| board.shows_playable(cell))}
                note={props.notes.iter().find(|note| note.cell == cell).cloned()}
                is_stop={cell == cursor.stop(corner)}
                is_last={last == Some(cell)}
                is_winning={winning.contains(&cell)}
                animation={board.animation(cell).filter(|_| props.is_animated)}
            />
        }
    };
    let line = |(from, to): (Cell, Cell)| {
        let path = format!("M{}.5 {}.5L{}.5 {}.5", from.column, from.row, to.column, to.row);
        html! { <path d={path} pathLength="1" /> }
    };

    html! {
        <div ref={frame} class="board folded" dir={(!follows_text).then_some("ltr")}>
            { labels }
            <div
                ref={node}
                role="grid"
                class={classes!("board-grid", props.open.then_some("board-open"))}
                aria-label={t!("board-name", game = board.title())}
                onclick={move |event| { onclick.emit(event); }}
                onfocusin={move |event| { onfocusin.emit(event); }}
                onpointerover={move |event| { onpointerover.emit(event); }}
                onfocusout={dispatch.reform(|_| Action::Leave)}
                onpointerout={dispatch.reform(|_| Action::Leave)}
                {onkeydown}
            >
                for row in 0..rows {
                    <div role="row">{ for (0..columns).map(|column| tile(Cell::new(row, column))) }</div>
                }
            </div>
            <svg class="board-lines" viewBox={format!("0 0 {columns} {rows}")} aria-hidden="true">
                { for lines.into_iter().map(line) }
            </svg>
        </div>
    }
}

fn cell_of(event: &Event) -> Option<Cell> {
    let tile = event.target_dyn_into::<Element>()?.closest("[data-cell]").ok()??;
    Cell::from_label(&tile.get_attribute("data-cell")?)
}

fn focus(grid: &NodeRef, cell: Cell) -> Option<()> {
    let tile = grid.cast::<Element>()?.query_selector(&format!("[data-cell={cell}]")).ok()??;
    tile.unchecked_into::<HtmlElement>().focus().ok()
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    /// Where the next piece would land.
    Preview(Seat),
    /// A move that waits for its confirmation.
    Chosen(Seat),
    Piece(Seat),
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

impl Note {
    /// Points out the move to play.
    pub fn best(cell: Cell, spoken: String) -> Self {
        Self { cell, text: "!".into(), spoken: spoken.into(), class: "note note-win note-best" }
    }
}

#[derive(PartialEq, Properties)]
struct TileProps {
    /// Any board with these rules, for its pieces and words. It does not change with a move.
    game: Shared<GridBoard>,
    cell: Cell,
    content: Content,
    /// `None` when that is not shown.
    is_playable: Option<bool>,
    note: Option<Note>,
    is_stop: bool,
    is_last: bool,
    is_winning: bool,
    animation: Option<Animation>,
}

/// One cell. It is a component so that a move redraws only the cells that it changes.
#[component]
fn Tile(props: &TileProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.animation), |(node, animation)| {
        if let Some(animation) = animation {
            host::set_variable(node, "--distance", animation.distance);
        }
    });

    let (state, drawn) = match props.content {
        Content::Empty => {
            (props.is_playable.map(|is| if is { "tile-playable" } else { "tile-idle" }), None)
        }
        Content::Preview(seat) => (Some("tile-ghost"), Some(seat)),
        Content::Chosen(seat) => (Some("tile-chosen"), Some(seat)),
        Content::Piece(seat) => (None, Some(seat)),
    };
    let animation = props.animation.map(|animation| animation.class);
    let marks = (props.is_last.then_some("tile-last"), props.is_winning.then_some("tile-winning"));

    html! {
        <div
            ref={node}
            role="gridcell"
            class={classes!("tile", state, animation, marks.0, marks.1, props.game.is_star_point(props.cell).then_some("tile-star"))}
            tabindex={if props.is_stop { "0" } else { "-1" }}
            aria-label={props.note.as_ref().map_or_else(|| name(props), |note| t!("cell-noted", cell = name(props), note = note.spoken))}
            data-cell={props.cell.to_string()}
        >
            if let Some(note) = props.note.as_ref().filter(|note| !note.text.is_empty()) {
                <span class={note.class}><bdi>{ note.text.clone() }</bdi></span>
            }
            { drawn.map(|seat| props.game.piece(seat)) }
        </div>
    }
}

fn name(props: &TileProps) -> String {
    let place = props.game.cell_name(props.cell);
    match props.content {
        Content::Piece(seat) => {
            let player = props.game.side_name(seat);
            match (props.is_winning, props.is_last) {
                (true, _) => t!("cell-winning", place = place, player = player),
                (false, true) => t!("cell-last", place = place, player = player),
                (false, false) => t!("cell-piece", place = place, player = player),
            }
        }
        Content::Chosen(_) => t!("cell-chosen", place = place),
        _ if props.is_playable == Some(true) => {
            t!("cell-playable", place = place)
        }
        _ => t!("cell-empty", place = place),
    }
}
