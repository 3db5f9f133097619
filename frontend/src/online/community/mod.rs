//! What makes the server a club: standings, profiles, chat, accounts and moderation.

mod account;
mod chat;
mod command;
mod dialog_state;
mod form;
mod leaderboard;
mod moderation;
mod paging;
mod profile;
mod programs;
mod rating;
mod safety;

pub use account::AccountSettings;
pub use chat::{GameChat, LobbyChat};
pub use leaderboard::Leaderboard;
pub use moderation::Moderation;
pub use profile::ProfileScreen;
