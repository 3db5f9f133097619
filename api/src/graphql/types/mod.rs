//! What the API returns. The doc comments are the schema's descriptions.

mod analysis;
mod battleship;
mod board;
mod community;
mod competition;
mod connections;
mod enums;
mod events;
mod explorer;
mod game;
mod list;
mod live;
mod payloads;
mod player;
mod prompts;
mod scalars;
mod tokens;

pub use analysis::*;
pub use battleship::*;
pub use board::*;
pub use community::*;
pub use competition::*;
pub use connections::*;
pub use enums::*;
pub use events::*;
pub use explorer::*;
pub use game::*;
pub use list::*;
pub use live::*;
pub use payloads::*;
pub use player::*;
pub use prompts::*;
pub use scalars::*;
pub use tokens::*;
