//! Chat rooms, and who may use each.

use std::fmt;

use domain::{GameId, PlayerId, TournamentId, reasons};

use super::Chat;
use crate::platform::bus::Hint;
use crate::platform::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Room {
    Lobby,
    /// The players write, and whoever can see the game reads.
    Players(GameId),
    /// Closed to the players until the game ends, so that nobody can coach them.
    Spectators(GameId),
    /// Open to whoever knows the tournament, except that a removed entrant can only read.
    Tournament(TournamentId),
}

/// The name that the database knows the room by.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lobby => f.write_str("lobby"),
            Self::Players(game) => write!(f, "players/{game}"),
            Self::Spectators(game) => write!(f, "spectators/{game}"),
            Self::Tournament(id) => write!(f, "tournament/{id}"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub can_read: bool,
    pub can_write: bool,
}

impl Room {
    pub(super) const fn hint(self) -> Hint {
        match self {
            Self::Lobby => Hint::new("lobby-chat", 0),
            Self::Players(game) => Hint::new("players-chat", game.bits()),
            Self::Spectators(game) => Hint::new("spectators-chat", game.bits()),
            Self::Tournament(id) => Hint::new("tournament-chat", id.bits()),
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        match name.split_once('/') {
            Some(("players", game)) => game.parse().ok().map(Self::Players),
            Some(("spectators", game)) => game.parse().ok().map(Self::Spectators),
            Some(("tournament", id)) => id.parse().ok().map(Self::Tournament),
            _ => (name == "lobby").then_some(Self::Lobby),
        }
    }
}

impl Chat {
    pub(super) async fn access(&self, room: Room, viewer: Option<PlayerId>) -> Result<Access> {
        if !self.platform.settings.get().has_chat {
            return Ok(Access { can_read: false, can_write: false });
        }
        let id = match room {
            Room::Players(id) | Room::Spectators(id) => id,
            Room::Lobby => return Ok(Access { can_read: true, can_write: true }),
            Room::Tournament(id) => {
                let found = self.tournaments.tournament(id).await?;
                let state = found.ok_or(reasons::TOURNAMENT_NOT_FOUND)?.state;
                let can_write = viewer.is_none_or(|player| !state.was_removed(player));
                return Ok(Access { can_read: true, can_write });
            }
        };
        let game =
            self.games.game(id, viewer).await?.ok_or(Error::from(reasons::GAME_NOT_FOUND))?.game;
        let is_seated = viewer.is_some_and(|player| game.seat_of(player).is_some());
        let is_open = !is_seated || game.outcome().is_some();
        Ok(match room {
            Room::Players(_) => Access { can_read: true, can_write: is_seated },
            _ => Access { can_read: is_open, can_write: is_open },
        })
    }
}
