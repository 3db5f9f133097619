//! Inputs about chat and moderation.

use async_graphql::{ID, InputObject};
use domain::{PlayerId, Refusal, reasons};

use super::parse_id;
use crate::community::Room;

/// A chat room. With no fields it is the lobby's.
#[derive(InputObject)]
pub struct RoomInput {
    /// The game whose room it is.
    game_id: Option<ID>,
    /// The game's room for spectators, which its players cannot read until the end. Otherwise the
    /// players' room, which spectators can only read.
    #[graphql(default = false)]
    spectators: bool,
}

impl RoomInput {
    pub fn room(&self) -> Result<Room, Refusal> {
        let Some(id) = &self.game_id else { return Ok(Room::Lobby) };
        let game = parse_id(id, reasons::GAME_NOT_FOUND)?;
        Ok(if self.spectators { Room::Spectators(game) } else { Room::Players(game) })
    }
}

/// A line of chat.
#[derive(InputObject)]
pub struct SendMessageInput {
    /// Where to say it.
    pub room: RoomInput,
    /// One line of at most 400 characters.
    pub text: String,
    /// Sending the same message under the same key again succeeds, and adds no second message.
    pub idempotency_key: Option<String>,
}

/// Names a player.
#[derive(InputObject)]
pub struct PlayerInput {
    /// Their id.
    player_id: ID,
}

impl PlayerInput {
    pub fn id(&self) -> Result<PlayerId, Refusal> {
        parse_id(&self.player_id, reasons::PLAYER_NOT_FOUND)
    }
}

/// A complaint.
#[derive(InputObject)]
pub struct ReportPlayerInput {
    /// Who it is about.
    pub player_id: ID,
    /// One of their messages, if it is about one.
    pub message_id: Option<ID>,
    /// What happened, in at most 1,000 characters.
    pub note: String,
}

/// Names a report.
#[derive(InputObject)]
pub struct CloseReportInput {
    /// Its id.
    pub report_id: ID,
}

/// Names a message.
#[derive(InputObject)]
pub struct DeleteMessageInput {
    /// Its id.
    pub message_id: ID,
}

/// Who to silence, and for how long.
#[derive(InputObject)]
pub struct MutePlayerInput {
    /// Their id.
    pub player_id: ID,
    /// Up to a year. 0 lifts a mute.
    pub minutes: i32,
}
