//! Making a game.

mod clock_field;
mod creation;
mod dialog;
mod options;
mod reducer;
mod rules_choice;

pub use creation::{create, forget_attempt};
pub use dialog::NewGameDialog;
pub use reducer::NewGame;
