//! The board, input and links of any game in which two players place pieces on a grid.

mod board;
mod cells;
mod cursor_state;
mod layout;
pub mod link;

pub use board::{GridBoard, GridLink};
pub use cells::Note;
use domain::{Action, Cell, Move, Refusal, Rules, Seat, line::Piece};
pub use layout::{BoardLayout, GridView};
use yew::prelude::*;

use super::{GameUi, ViewProps, miniature_grid};
use crate::t;

/// How such a game looks and reads. Its board implements this and [`GridLink`], and so can be played
/// on the device and online, replayed and analysed.
pub trait GridGame: GridLink {
    /// The name of this kind of game, whatever its rules.
    fn kind_title(&self) -> String;

    /// The name of the game with these rules.
    fn title(&self) -> String {
        self.kind_title()
    }

    /// The rules in a few words.
    fn summary(&self) -> String;

    /// The part of a form that edits the rules. It reports the board that they start with.
    fn rules_fields(&self, on_change: Callback<Result<GridBoard, Refusal>>) -> Html;

    /// Such as "X".
    fn side_name(&self, seat: Seat) -> String;

    /// What an online game calls the seat, if not "Player 1" or "Player 2".
    fn seat_name(&self, _: Seat) -> Option<String> {
        None
    }

    /// Where a cell is, for a screen reader.
    fn cell_name(&self, cell: Cell) -> String;

    /// The last move as a sentence, for a screen reader.
    fn describe_move(&self, last: Piece) -> String;

    fn example_move(&self) -> &'static str;

    /// A move as part of a sentence, such as "column 4".
    fn move_words(&self, piece: Piece) -> String {
        self.write_move(piece)
    }

    /// Whether the board has a landmark on this cell.
    fn is_star_point(&self, _: Cell) -> bool {
        false
    }

    /// The move that someone means by pointing at a cell.
    fn move_at(&self, cell: Cell) -> Move {
        Move::Place(cell)
    }

    /// A decorative piece, the size of the text around it.
    fn piece(&self, seat: Seat) -> Html;

    fn frame(&self) -> Frame;

    /// Whether a piece may go on this empty cell. `None` in a game that does not show it.
    fn shows_playable(&self, cell: Cell) -> Option<bool>;

    /// How a cell is animated just after the last move.
    fn animation(&self, cell: Cell) -> Option<Animation>;

    /// Anything to show after the game's status, such as a count of pieces.
    fn standing(&self) -> Html {
        Html::default()
    }

    /// A sentence to show under the board.
    fn notice(&self) -> Option<String> {
        None
    }

    /// A class for the whole layout, with which a stylesheet sets the game's colours.
    fn theme(&self) -> Option<&'static str> {
        None
    }
}

/// What is drawn around and over the cells.
pub struct Frame {
    /// The labels of the notation, made by [`labels`].
    pub labels: Html,
    /// The ends of each winning line.
    pub lines: Vec<(Cell, Cell)>,
    /// Whether the board is mirrored in a right-to-left language.
    pub follows_text: bool,
    /// Whether the theme draws the first row at the bottom.
    pub is_bottom_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Animation {
    pub class: &'static str,
    /// In cells. The stylesheet reads it as `--distance`.
    pub distance: i32,
}

/// The labels along one edge of a board.
pub fn labels(edge: &'static str, count: i32, label: &dyn Fn(i32) -> String) -> Html {
    html! {
        <div class={classes!("board-labels", edge)} aria-hidden="true">
            for at in 0..count { <span>{ label(at) }</span> }
        </div>
    }
}

/// Such as "b3, row 3, column 2".
pub fn labelled_cell(cell: Cell) -> String {
    let (row, column) = ((cell.row + 1).to_string(), (cell.column + 1).to_string());
    t!("cell-labelled", label = cell.to_string(), row = row, column = column)
}

impl<G: GridGame> GameUi for G {
    fn kind_name(&self) -> String {
        self.kind_title()
    }

    fn custom_name(&self) -> String {
        self.summary()
    }

    fn rules_form(&self, on_change: Callback<Result<Rules, Refusal>>) -> Html {
        self.rules_fields(
            on_change.reform(|board: Result<GridBoard, _>| Ok(board?.position().rules())),
        )
    }

    fn miniature(&self) -> Html {
        let last = self.history().last().map(|piece| piece.cell);
        miniature_grid(self.area(), self.theme().into(), |cell| {
            let class = classes!(
                "tile",
                (last == Some(cell)).then_some("tile-last"),
                self.is_star_point(cell).then_some("tile-star")
            );
            html! { <span {class}>{ self.at(cell).map(|seat| self.piece(seat)) }</span> }
        })
    }

    fn view(&self, ViewProps { locked, on_action, link, head, side, foot, .. }: ViewProps) -> Html {
        html! {
            <GridView board={self.to_board()} on_move={on_action.reform(Action::Play)} {locked} {link} {head} {foot}>{ side }</GridView>
        }
    }
}
