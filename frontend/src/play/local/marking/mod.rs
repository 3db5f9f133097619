//! The marking board on this device, with no account and no network.

mod app;
mod keeping;
mod list_field;
mod online_dialog;
mod reading;
mod reducer;
mod saved;
mod setup;
mod sitting;
mod tally;

pub use app::App;
