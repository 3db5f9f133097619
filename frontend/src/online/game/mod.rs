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
mod heading;
mod join_button;
mod live;
mod log;
mod marking_table;
mod news;
mod offers;
mod plate;
mod reducer;
mod room;
mod screen;
mod table;
mod tally;
mod waiting;
mod words;

pub use dial::digits;
pub use join_button::JoinButton;
pub use live::LiveGame;
pub use screen::{GameScreen, missing};
pub use table::TableProps;
