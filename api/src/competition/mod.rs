//! Ratings, points, and finding a game to play or to watch.

mod agenda;
mod bots;
mod featured;
mod pairing;
pub mod points;
mod prompts;
pub mod ratings;

pub use agenda::Agenda;
pub use featured::Featured;
pub use pairing::Wish;
pub use prompts::{Prompt, PromptKind};
