//! The tables of accounts, and their queries.

mod blocks;
mod names;
mod players;
mod sessions;
mod signing_keys;
mod tokens;

pub use blocks::{BlockChecks, BlockTable, block};
pub use players::{PlayerTable, player};
pub use sessions::{SessionTable, session};
pub use signing_keys::KeyTable;
pub use tokens::{TokenTable, api_token};
