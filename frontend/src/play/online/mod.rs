//! An online game of any kind: its log, the viewer's commands, and the page around its board.

mod absence;
mod actions;
mod audience;
mod cast;
mod clock;
pub mod commands;
mod confirm;
mod countdown;
mod dial;
mod fleet_draft;
mod heading;
mod join_button;
mod live;
mod log;
mod marking_table;
mod news;
mod offers;
pub mod outbox;
mod plate;
mod reducer;
mod room;
mod screen;
mod table;
mod tally;
mod unsent;
mod waiting;
mod words;

pub use dial::digits;
pub use fleet_draft::FleetDraft;
pub use join_button::JoinButton;
pub use live::LiveGame;
pub use screen::{GameScreen, missing};
pub use table::TableProps;

/// A fleet is a secret, so this browser stores none but the viewer's.
pub fn remove_fleets_of_others(viewer: Option<domain::PlayerId>) {
    fleet_draft::remove_those_of_others(viewer);
    outbox::remove_fleets_of_others(viewer);
}
