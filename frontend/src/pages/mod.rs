//! The pages that talk to the server, one module for each route.

pub mod account;
pub mod agenda;
pub mod analysis;
mod app;
pub mod home;
pub mod leaderboard;
mod links;
pub mod moderation;
pub mod new_game;
pub mod profile;
pub mod programs;
pub mod settings;
pub mod watch;

pub use app::App;
