//! Ratings, points, and finding a game to play or to watch.

mod agenda;
mod featured;
mod pairing;
pub mod points;
pub mod ratings;

pub use agenda::Agenda;
pub use featured::Featured;
pub use pairing::Wish;
