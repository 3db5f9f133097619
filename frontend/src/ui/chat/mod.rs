//! Live chat with history, in the lobby and beside each game.

mod composer;
mod game_chat;
mod history;
mod lobby_chat;
mod log;
mod message_dialog;
mod operations;
mod reducer;

use domain::GameId;
pub use game_chat::GameChat;
pub use lobby_chat::LobbyChat;

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Lobby,
    Players(GameId),
    Spectators(GameId),
}

impl Room {
    fn game(self) -> Option<String> {
        match self {
            Self::Lobby => None,
            Self::Players(id) | Self::Spectators(id) => Some(id.to_string()),
        }
    }

    fn is_for_spectators(self) -> bool {
        matches!(self, Self::Spectators(_))
    }
}
