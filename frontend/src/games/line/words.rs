//! Line games, cells and moves in words.

use domain::{
    Cell, Preset, Seat,
    line::{LineRules, Piece, Placement, Side},
};

use crate::t;

pub fn symbol(seat: Seat) -> String {
    seat.symbol().into()
}

pub fn preset_of(rules: LineRules) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.line_rules() == Some(rules))
}

pub fn game_name(rules: LineRules) -> String {
    match preset_of(rules) {
        Some(Preset::TicTacToe) => t!("game-tic-tac-toe"),
        Some(Preset::Gomoku) => t!("game-gomoku"),
        Some(Preset::SideStacker) => t!("game-side-stacker"),
        Some(Preset::ConnectFour) => t!("game-connect-four"),
        Some(Preset::Battleship) | None => t!("game-custom"),
    }
}

/// Such as "7 × 7 · 4 in a row · From the sides".
pub fn summary(rules: LineRules) -> String {
    t!(
        "line-summary",
        rows = rules.rows(),
        columns = rules.columns(),
        length = rules.in_a_row(),
        placement = placement_name(rules.placement())
    )
}

pub fn placement_name(placement: Placement) -> String {
    match placement {
        Placement::Anywhere => t!("placement-anywhere"),
        Placement::Sides => t!("placement-sides"),
        Placement::Drop => t!("placement-drop"),
    }
}

/// Side-Stacker's notation counts rows from 0. Every other label counts from 1.
pub fn row_label(placement: Placement, row: i32) -> String {
    (row + i32::from(placement != Placement::Sides)).to_string()
}

pub fn position(placement: Placement, cell: Cell) -> String {
    let (row, column) = (row_label(placement, cell.row), (cell.column + 1).to_string());
    match placement {
        Placement::Anywhere => {
            t!("cell-labelled", label = cell.to_string(), row = row, column = column)
        }
        Placement::Sides | Placement::Drop => t!("cell-position", row = row, column = column),
    }
}

pub fn played(placement: Placement, piece: Piece) -> String {
    let (player, place) = (symbol(piece.seat), position(placement, piece.cell));
    match piece.side {
        Some(Side::Left) => t!("played-from-left", player = player, place = place),
        Some(Side::Right) => t!("played-from-right", player = player, place = place),
        None => t!("played", player = player, place = place),
    }
}
