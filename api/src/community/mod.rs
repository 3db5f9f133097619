//! Players among each other: chat, blocks, reports and moderation.

mod blocks;
mod chat;
mod moderation;
mod room;

pub use room::Room;
