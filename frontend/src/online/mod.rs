//! The pages that talk to the server.

mod agenda;
mod analysis;
pub mod api;
mod app;
mod community;
mod connection;
mod downloads;
pub mod game;
mod game_row;
mod links;
mod lobby;
pub mod new_game;
mod player;
mod route;
pub mod session;
mod stored;
mod summary;
mod watch;
pub mod words;

pub use app::App;
pub use downloads::Downloads;
pub use game_row::GameRow;
pub use player::{Player, PlayerName};
pub use route::Route;
pub use summary::GameSummary;
