//! The inputs of an administrator's commands.

use async_graphql::{ID, InputObject};
use unicode_normalization::UnicodeNormalization;

/// A blank line counts as none.
pub fn tidy(line: Option<String>) -> Option<String> {
    line.map(|it| it.trim().nfc().collect::<String>()).filter(|it| !it.is_empty())
}

/// A player and their new name.
#[derive(InputObject)]
pub struct RenamePlayerInput {
    /// The player.
    pub player_id: ID,
    /// Under the same rules as on signing up.
    pub username: String,
}

/// A player and their role.
#[derive(InputObject)]
pub struct SetModeratorInput {
    /// A player who has signed up.
    pub player_id: ID,
    /// Whether they are to have it.
    pub is_moderator: bool,
}

/// A game and its new name.
#[derive(InputObject)]
pub struct RenameGameInput {
    /// The game.
    pub game_id: ID,
    /// At most 60 characters. A generated one when left out.
    pub name: Option<String>,
}

/// A tournament and its new name.
#[derive(InputObject)]
pub struct RenameTournamentInput {
    /// The tournament.
    pub tournament_id: ID,
    /// At most 60 characters. "Tournament" when left out.
    pub name: Option<String>,
}
