//! The line game: Tic-Tac-Toe, Gomoku, Side-Stacker and Connect Four.

mod board;
mod landing;
mod position;
mod rules;

pub use board::{LineBoard, Piece};
pub use rules::{LineRules, Placement, Side};
