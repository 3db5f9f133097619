//! A game whose stream has no end, saved so that a reader need not fold all of it.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::{BySeat, Outcome, PlayerId, Timestamp, Version};

/// It has no names, so erasing a player's leaves it true. Nor has it a clock, an offer or a rematch,
/// which no game with such a board can have.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot {
    version: Version,
    at: Timestamp,
    players: [Option<PlayerId>; 2],
    move_count: u32,
    position_version: Version,
    outcome: Option<Outcome>,
    status_changed_at: Timestamp,
    waiting_since: Timestamp,
    turn_began_at: Timestamp,
    credited_until: Timestamp,
    board: Vec<u64>,
}

impl Game {
    /// As JSON. `None` for the kinds of game that are short enough to fold.
    pub fn snapshot(&self) -> Option<String> {
        let snapshot = Snapshot {
            board: self.board.save()?,
            version: self.version,
            at: self.updated_at,
            players: self.players.0,
            move_count: self.move_count,
            position_version: self.position_version,
            outcome: self.outcome.clone(),
            status_changed_at: self.status_changed_at,
            waiting_since: self.waiting_since,
            turn_began_at: self.turn_began_at,
            credited_until: self.credited_until,
        };
        serde_json::to_string(&snapshot).ok()
    }

    /// This game as it was, or will be, when the snapshot was taken. `None` if that is damaged.
    pub fn resumed(&self, snapshot: &str) -> Option<Self> {
        let saved: Snapshot = serde_json::from_str(snapshot).ok()?;
        let mut game = Self {
            version: saved.version,
            updated_at: saved.at,
            players: BySeat(saved.players),
            move_count: saved.move_count,
            position_version: saved.position_version,
            outcome: saved.outcome,
            status_changed_at: saved.status_changed_at,
            waiting_since: saved.waiting_since,
            turn_began_at: saved.turn_began_at,
            credited_until: saved.credited_until,
            ..self.clone()
        };
        game.board.restore(&saved.board).map(|()| game)
    }
}
