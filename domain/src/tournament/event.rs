//! What a tournament's stream records.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{GameResult, Settings};
use crate::{BySeat, GameId, Millis, PlayerId};

/// The JSON of this type is the stored format. Every shape in `tests/fixtures/` must stay
/// readable, so a new field needs a default and a changed meaning needs a new variant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    TournamentCreated(Arc<Settings>),
    /// A first entry, a return, or the end of a pause.
    Entered {
        player: PlayerId,
    },
    Withdrew {
        player: PlayerId,
    },
    /// A withdrawal with no return.
    Removed {
        player: PlayerId,
    },
    Started {},
    /// A round, or some of an arena's free players. Pairings are numbered from 0 in the order
    /// in which these events list them, each event's byes after its games.
    Paired {
        games: Vec<NewGame>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        byes: Vec<PlayerId>,
    },
    /// The result of a pairing's game in progress.
    Scored {
        pairing: u32,
        result: GameResult,
    },
    SecondGameBegun {
        pairing: u32,
        game: GameId,
    },
    /// Gives back time that passed while no node was serving.
    TimeCredited {
        millis: Millis,
    },
    Finished {},
    Cancelled {},
    /// The first event was stored again, without the name that a deleted organiser had given.
    NameErased {},
}

/// A game that must be created in the transaction that stores its event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewGame {
    pub id: GameId,
    pub players: BySeat<PlayerId>,
}
