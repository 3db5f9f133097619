//! The home page below its hero: who is here, and what is being played.

mod games;
mod home;
mod listing;
mod my_games;
mod operations;
mod players;
mod quick_pairing;
mod reducer;
mod welcome;

pub use home::Home;
