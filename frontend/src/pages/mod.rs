//! The pages that talk to the server: a file or a folder for each route, and `agenda` and
//! `new_game`, which several of them show.

mod account_link;
mod admin;
pub mod agenda;
pub mod analysis;
mod app;
mod bell;
mod closed;
mod embedded;
mod home;
mod leaderboard;
mod links;
mod moderation;
pub mod new_game;
mod profile;
mod puzzles;
mod routes;
mod settings;
mod tournaments;
mod watch;

pub use app::start;
pub use embedded::Embedded;
pub use routes::{any_page, game_page};
