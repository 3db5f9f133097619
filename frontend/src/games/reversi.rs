//! How Reversi looks and reads.

use domain::{
    Cell, PieceGame, Position, Preset, Refusal, Seat, column_label,
    line::Piece,
    reversi::{ReversiBoard, ReversiRules, SIZE, cell_of, each, square_of},
};
use yew::prelude::*;

use super::grid::{
    Animation, Frame, GridBoard, GridGame, GridLink, labelled_cell, labels,
    link::{LinkError, Query},
};
use crate::{i18n, t};

pub fn default_board() -> GridBoard {
    GridBoard::new(ReversiBoard::new(ReversiRules {}))
}

impl GridLink for ReversiBoard {
    fn to_board(&self) -> GridBoard {
        GridBoard::new(self.clone())
    }

    fn position(&self) -> Position {
        self.clone().into()
    }

    fn rules_link(&self) -> String {
        format!("preset={}", Preset::Reversi.slug())
    }

    fn read_start(&self, query: Query) -> Result<GridBoard, LinkError> {
        query.preset(|preset| (preset == Preset::Reversi).then_some(()))?;
        // A game is linked by its moves. Ignoring `board` would show another position than was meant.
        query.value("board", |_| None::<()>)?;
        Ok(default_board())
    }
}

impl GridGame for ReversiBoard {
    fn kind_title(&self) -> String {
        t!("reversi")
    }

    fn summary(&self) -> String {
        t!("shelf-reversi")
    }

    fn rules_fields(&self, _: Callback<Result<GridBoard, Refusal>>) -> Html {
        html! { <p class="muted">{ t!("reversi-rules") }</p> }
    }

    fn side_name(&self, seat: Seat) -> String {
        match seat {
            Seat::First => t!("side-black"),
            Seat::Second => t!("side-white"),
        }
    }

    fn seat_name(&self, seat: Seat) -> Option<String> {
        Some(self.side_name(seat))
    }

    fn cell_name(&self, cell: Cell) -> String {
        labelled_cell(cell)
    }

    fn describe_move(&self, last: Piece) -> String {
        let turned: Vec<_> = each(self.last_flips()).map(|it| cell_of(it).to_string()).collect();
        let (player, place) = (self.side_name(last.seat), self.cell_name(last.cell));
        let played =
            t!("reversi-played", player = player, place = place, cells = turned.join(", "));
        [played, count(self), self.notice().unwrap_or_default()].join(" ").trim_end().into()
    }

    fn example_move(&self) -> &'static str {
        "f5"
    }

    fn piece(&self, seat: Seat) -> Html {
        let class = match seat {
            Seat::First => "piece disc disc-black",
            Seat::Second => "piece disc disc-white",
        };
        html! { <svg {class} viewBox="0 0 100 100" aria-hidden="true"><circle cx="50" cy="50" r="37" /></svg> }
    }

    fn frame(&self) -> Frame {
        let rows = labels("board-start", SIZE, &|row| (row + 1).to_string());
        let labels = html! { <>{ labels("board-top", SIZE, &column_label) }{ rows }</> };
        // Players know the start with a1 at the top left, in every language.
        Frame { labels, lines: Vec::new(), follows_text: false, is_bottom_up: false }
    }

    fn shows_playable(&self, cell: Cell) -> Option<bool> {
        (self.discs().moves() & square_of(cell) != 0).then_some(true)
    }

    fn animation(&self, cell: Cell) -> Option<Animation> {
        let last = self.history().last()?;
        let distance = (cell.row - last.cell.row).abs().max((cell.column - last.cell.column).abs());
        // Each colour has its own class, so that a disc turned twice in a row is animated twice.
        let class = match last.seat {
            _ if distance == 0 => "tile-placed",
            _ if self.last_flips() & square_of(cell) == 0 => return None,
            Seat::First => "tile-turned-black",
            Seat::Second => "tile-turned-white",
        };
        Some(Animation { class, distance })
    }

    fn standing(&self) -> Html {
        let Some(score) = self.score() else { return Html::default() };
        html! {
            <p class="disc-count" role="img" aria-label={count(self)}>
                for seat in Seat::BOTH {
                    <span>{ self.piece(seat) }{ i18n::number(score[seat] as usize) }</span>
                }
            </p>
        }
    }

    fn notice(&self) -> Option<String> {
        <dyn PieceGame>::passed(self).map(|seat| t!("reversi-pass", player = self.side_name(seat)))
    }

    fn theme(&self) -> Option<&'static str> {
        Some("theme-reversi")
    }
}

fn count(board: &ReversiBoard) -> String {
    let [black, white] = board.score().map_or([0, 0], |score| score.0.map(|it| it as usize));
    t!("reversi-count", black = black, white = white)
}
