//! The board of the line games, for games on the device and online alike.

mod commentary;
mod desk;
mod frame;
mod grid;
pub mod link;
mod reducer;
mod rules_fields;
mod table;
mod tile;
mod typed_move;
mod words;

pub use desk::Desk;
use domain::Seat;
pub use rules_fields::RulesFields;
pub use table::Table;
pub use tile::Note;
pub use words::{game_name, preset_of, summary, symbol};
use yew::prelude::*;

/// A decorative X or O, the size of the text around it.
pub fn piece(seat: Seat) -> Html {
    let (class, href) = match seat {
        Seat::First => ("piece piece-x", "#piece-x"),
        Seat::Second => ("piece piece-o", "#piece-o"),
    };
    html! { <svg {class} aria-hidden="true"><use {href} /></svg> }
}
