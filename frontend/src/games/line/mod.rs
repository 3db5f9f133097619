//! How the line games look and read.

mod link;
mod look;
mod rules_fields;

use domain::{
    Cell, Move, Refusal, Seat, column_label,
    line::{LineBoard, Piece, Placement, Side},
};
pub use link::default_board;
use yew::prelude::*;

use self::{
    look::Look,
    rules_fields::{RulesFields, placement_name},
};
use super::{
    grid::{Animation, Frame, GridBoard, GridGame, labelled_cell, labels},
    preset_name,
};
use crate::t;

impl GridGame for LineBoard {
    fn kind_title(&self) -> String {
        t!("kind-line")
    }

    fn title(&self) -> String {
        link::preset_of(self.rules()).map_or_else(|| t!("game-custom"), preset_name)
    }

    fn summary(&self) -> String {
        let rules = self.rules();
        t!(
            "line-summary",
            rows = rules.rows(),
            columns = rules.columns(),
            length = rules.in_a_row(),
            placement = placement_name(rules.placement())
        )
    }

    fn rules_fields(&self, on_change: Callback<Result<GridBoard, Refusal>>) -> Html {
        html! { <RulesFields rules={self.rules()} {on_change} /> }
    }

    fn side_name(&self, seat: Seat) -> String {
        match (Look::of(self.rules()), seat) {
            (Look::Marks, _) => seat.symbol().into(),
            (Look::Discs, Seat::First) => t!("side-red"),
            (Look::Discs, Seat::Second) => t!("side-yellow"),
            (Look::Stones, Seat::First) => t!("side-black"),
            (Look::Stones, Seat::Second) => t!("side-white"),
        }
    }

    fn seat_name(&self, seat: Seat) -> Option<String> {
        (Look::of(self.rules()) != Look::Marks).then(|| self.side_name(seat))
    }

    fn cell_name(&self, cell: Cell) -> String {
        match self.rules().placement() {
            Placement::Anywhere => labelled_cell(cell),
            placement @ (Placement::Sides | Placement::Drop) => {
                let (row, column) = (row_label(placement, cell.row), (cell.column + 1).to_string());
                t!("cell-position", row = row, column = column)
            }
        }
    }

    fn describe_move(&self, last: Piece) -> String {
        let (player, place) = (self.side_name(last.seat), self.cell_name(last.cell));
        match last.side {
            Some(Side::Left) => t!("played-from-left", player = player, place = place),
            Some(Side::Right) => t!("played-from-right", player = player, place = place),
            None => t!("played", player = player, place = place),
        }
    }

    fn example_move(&self) -> &'static str {
        match self.rules().placement() {
            Placement::Anywhere => "b2",
            Placement::Sides => "2R",
            Placement::Drop => "3",
        }
    }

    fn move_words(&self, piece: Piece) -> String {
        let row = row_label(self.rules().placement(), piece.cell.row);
        match (self.rules().placement(), piece.side) {
            (Placement::Anywhere, _) => self.write_move(piece),
            (Placement::Drop, _) => t!("move-column", column = self.write_move(piece)),
            (Placement::Sides, Some(Side::Right)) => t!("move-from-right", row = row),
            (Placement::Sides, _) => t!("move-from-left", row = row),
        }
    }

    fn is_star_point(&self, cell: Cell) -> bool {
        look::is_star_point(self.rules(), cell)
    }

    fn theme(&self) -> Option<&'static str> {
        Look::of(self.rules()).theme()
    }

    fn move_at(&self, cell: Cell) -> Move {
        self.move_towards(cell)
    }

    fn piece(&self, seat: Seat) -> Html {
        let (class, href) = Look::of(self.rules()).piece(seat);
        html! { <svg {class} aria-hidden="true"><use {href} /></svg> }
    }

    fn frame(&self) -> Frame {
        let (rules, placement) = (self.rules(), self.rules().placement());
        let rows = |edge| labels(edge, rules.rows(), &|row| row_label(placement, row));
        let labels = match placement {
            Placement::Anywhere => html! {
                <>{ labels("board-top", rules.columns(), &column_label) }{ rows("board-start") }</>
            },
            Placement::Sides => html! {
                <>{ labels("board-top board-sides", 2, &|at| if at == 0 { t!("side-left") } else { t!("side-right") }) }{ rows("board-start") }{ rows("board-end") }</>
            },
            Placement::Drop => labels("board-top", rules.columns(), &|at| (at + 1).to_string()),
        };
        Frame {
            labels,
            lines: self.winning_lines(),
            // Left and right are part of the rules, and of the coordinates of a board with stones.
            follows_text: placement == Placement::Anywhere && !rules.has_stones(),
            is_bottom_up: rules.has_stones(),
        }
    }

    fn shows_playable(&self, cell: Cell) -> Option<bool> {
        (self.rules().placement() != Placement::Anywhere).then(|| self.is_playable(cell))
    }

    fn animation(&self, cell: Cell) -> Option<Animation> {
        let last = self.history().last().filter(|piece| piece.cell == cell)?;
        let (class, distance) = match (self.rules().placement(), last.side) {
            (Placement::Anywhere, _) => ("tile-placed", 0),
            (Placement::Drop, _) => ("tile-dropped", cell.row + 1),
            (Placement::Sides, Some(Side::Right)) => {
                ("tile-from-right", self.rules().columns() - cell.column)
            }
            (Placement::Sides, _) => ("tile-from-left", cell.column + 1),
        };
        Some(Animation { class, distance })
    }
}

/// Side-Stacker's notation counts rows from 0. Every other label counts from 1.
fn row_label(placement: Placement, row: i32) -> String {
    (row + i32::from(placement != Placement::Sides)).to_string()
}
