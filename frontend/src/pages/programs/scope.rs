//! What a token may do, in words.

use serde::{Deserialize, Serialize};

use crate::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Scope {
    Read,
    Play,
    Chat,
}

impl Scope {
    pub const ALL: [Self; 3] = [Self::Read, Self::Play, Self::Chat];

    pub fn label(self) -> String {
        match self {
            Self::Read => t!("scope-read"),
            Self::Play => t!("scope-play"),
            Self::Chat => t!("scope-chat"),
        }
    }

    pub fn hint(self) -> String {
        match self {
            Self::Read => t!("scope-read-hint"),
            Self::Play => t!("scope-play-hint"),
            Self::Chat => t!("scope-chat-hint"),
        }
    }
}
