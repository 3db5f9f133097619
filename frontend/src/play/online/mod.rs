//! An online game of any kind: its log, the viewer's commands, and the page around its board.

mod actions;
mod announcements;
mod audience;
mod clock;
pub mod commands;
mod connection;
mod embedded;
mod join_button;
mod log;
mod notices;
pub mod outbox;
mod page;
mod players;
mod rematch;
mod state;
mod tournament;
mod words;

pub use clock::{Countdown, digits};
pub use connection::{GameState, LiveGame, use_game};
pub use join_button::JoinButton;
pub use page::{GameScreen, missing};

/// A fleet is a secret, so this browser stores none but the viewer's.
pub fn remove_fleets_of_others(viewer: Option<domain::PlayerId>) {
    crate::games::duel::fleet_draft::remove_those_of_others(viewer);
    outbox::remove_fleets_of_others(viewer);
}
pub use self::{embedded::EmbeddedGame, rematch::use_accepted_rematch};
