//! The computer as a player. The `engine` crate chooses its moves.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{PlayerId, Refusal, Seat, reasons};

/// The computer's side of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    pub seat: Seat,
    level: u8,
}

impl Computer {
    pub const LEVELS: RangeInclusive<u8> = 1..=8;
    /// Each level is a player of its own, with this id plus the level.
    const IDS: i64 = 0x100;

    pub fn new(seat: Seat, level: i32) -> Result<Self, Refusal> {
        let levels = i32::from(*Self::LEVELS.start())..=i32::from(*Self::LEVELS.end());
        reasons::COMPUTER_LEVEL
            .unless_in(level, levels)
            .map_err(|refusal| refusal.within("computerLevel"))?;
        Ok(Self { seat, level: level as u8 })
    }

    pub const fn level(self) -> u8 {
        self.level
    }

    pub const fn player(self) -> PlayerId {
        Self::player_at(self.level)
    }

    pub const fn player_at(level: u8) -> PlayerId {
        PlayerId::from_bits(Self::IDS + level as i64)
    }

    /// `None` for a person.
    pub fn level_of(player: PlayerId) -> Option<u8> {
        u8::try_from(player.bits() - Self::IDS).ok().filter(|level| Self::LEVELS.contains(level))
    }
}
