//! Each game's board, input and wording. Nothing here knows where a game is played.

pub mod duel;
pub mod line;
pub mod marking;
pub mod sea;
mod shared;

pub use shared::Shared;
