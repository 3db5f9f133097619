//! The page of a marking board, on this device and online alike.

mod commentary;
pub mod reducer;
mod reset_button;
mod ship_panel;
mod table;

pub use table::MarkingTable;
