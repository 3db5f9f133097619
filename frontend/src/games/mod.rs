//! Each game's board, input and wording. Nothing here knows where a game is played.

pub mod duel;
pub mod grid;
mod input;
pub mod line;
pub mod marking;
pub mod replay;
pub mod reversi;
mod rules_choice;
pub mod sea;
mod shared;

use domain::{
    Action, Area, Board, BySeat, Cell, Game, Position, Preset, Recorded, Refusal, Rules, Seat,
    Status,
};
use rpds::Vector;
pub use rules_choice::RulesChoice;
pub use shared::Shared;
use yew::prelude::*;

use self::grid::GridBoard;
use crate::i18n;

/// Registers the kinds of game.
pub fn ui(board: &Board) -> &dyn GameUi {
    match board {
        Board::Line(board) => board,
        Board::Duel(board) => board,
        Board::Marking(board) => board,
        Board::Reversi(board) => board,
    }
}

/// Registers those that can also be analysed.
pub fn grid_board(position: Position) -> GridBoard {
    match position {
        Position::Line(board) => GridBoard::new(board),
        Position::Reversi(board) => GridBoard::new(board),
    }
}

/// What the app needs of any game, implemented by its board. A game in which pieces are placed on a
/// grid gets this from [`grid::GridGame`].
pub trait GameUi {
    /// The name of this kind of game, whatever its rules.
    fn kind_name(&self) -> String;

    /// What to call a game whose rules are not those of a preset.
    fn custom_name(&self) -> String {
        self.kind_name()
    }

    /// The part of a form that edits the rules, starting from this board's.
    fn rules_form(&self, on_change: Callback<Result<Rules, Refusal>>) -> Html;

    /// The whole `.game` layout: the board, its input and its replay.
    fn view(&self, props: ViewProps) -> Html;

    /// Whether the players are still arranging their pieces, both at once.
    fn is_setting_up(&self) -> bool {
        false
    }

    /// A small, decorative picture of the position.
    fn miniature(&self) -> Html {
        Html::default()
    }
}

/// What surrounds a board, and what its viewer may do.
#[derive(Clone, PartialEq)]
pub struct ViewProps {
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// Of the players, or of the seats that are free.
    pub names: BySeat<AttrValue>,
    pub status: Status,
    /// The game without the viewer's pending commands, and its events.
    pub confirmed: Shared<(Game, Vector<Recorded>)>,
    /// The latest of those commands. The board already shows its result, if that can be predicted.
    pub pending: Option<Action>,
    /// Why the viewer cannot move now, if they cannot.
    pub locked: Option<AttrValue>,
    pub on_action: Callback<Action>,
    /// The game's address, to which a link to a move adds `move=N`.
    pub link: AttrValue,
    /// The heading, the players and the status.
    pub head: Html,
    /// The side panel above the moves.
    pub side: Html,
    /// The side panel below them.
    pub foot: Html,
}

/// A preset's slug is the key of its name.
pub fn preset_name(preset: Preset) -> String {
    i18n::message(preset.slug(), &[])
}

pub fn name(rules: &Rules) -> String {
    rules.preset().map_or_else(|| ui(&Board::new(rules)).custom_name(), preset_name)
}

/// The cells of a [`GameUi::miniature`].
fn miniature_grid(area: Area, class: Classes, draw: impl Fn(Cell) -> Html) -> Html {
    let Cell { row: last_row, column: last_column } = area.bottom_right;
    html! {
        <div class={classes!("miniature", class)} dir="ltr" aria-hidden="true">
            for row in 0..=last_row {
                <div>{ for (0..=last_column).map(|column| draw(Cell::new(row, column))) }</div>
            }
        </div>
    }
}
