//! What the log records.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::duel::{Fleet, Shot};
use crate::line::Piece;
use crate::marking::Mark;
use crate::{
    BySeat, Cell, GameId, Millis, OfferKind, Outcome, PlayerId, Seat, Settings, Ship, Timestamp,
    Version,
};

/// The JSON of this type is the stored format. Every shape in `tests/fixtures/` must stay
/// readable, so a new field needs a default and a changed meaning needs a new variant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    GameCreated(Arc<Settings>),
    PlayerJoined {
        seat: Seat,
        player: PlayerId,
    },
    PlayerLeft {
        seat: Seat,
    },
    PiecePlayed(Piece),
    FleetPlaced {
        seat: Seat,
        /// Who may see the fleet. A player and not a seat, because another player may take the seat.
        owner: PlayerId,
        /// `None` in everyone else's view.
        fleet: Option<Fleet>,
    },
    ShotFired {
        seat: Seat,
        shot: Shot,
        /// The ship that went down, for viewers who could not see it before.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sunk: Option<Ship>,
    },
    CellMarked {
        cell: Cell,
        mark: Option<Mark>,
    },
    BoardReset {},
    OfferMade {
        seat: Seat,
        kind: OfferKind,
    },
    OfferDismissed {
        /// Who declined or withdrew it.
        seat: Seat,
        offer: Version,
    },
    MovesTakenBack {
        count: u16,
        /// Whether the clocks go back too.
        #[serde(default, rename = "restoresClocks", skip_serializing_if = "std::ops::Not::not")]
        restores_clocks: bool,
    },
    RematchAgreed {
        game: GameId,
    },
    /// Gives back time that passed while no node was serving.
    TimeCredited {
        millis: Millis,
    },
    GameFinished {
        outcome: Outcome,
        /// What was hidden until now.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        revealed: Option<BySeat<Option<Fleet>>>,
    },
    /// Earlier events were stored again without the names that a deleted player had given.
    NamesErased {},
}

impl Event {
    /// Whether a player's move made this event.
    pub const fn is_move(&self) -> bool {
        matches!(
            self,
            Self::PiecePlayed(_)
                | Self::FleetPlaced { .. }
                | Self::ShotFired { .. }
                | Self::CellMarked { .. }
        )
    }

    /// Whether a move that was chosen before this event is stale after it.
    pub(crate) const fn changes_position(&self) -> bool {
        matches!(
            self,
            Self::PiecePlayed(_)
                | Self::ShotFired { .. }
                | Self::MovesTakenBack { .. }
                | Self::BoardReset {}
        )
    }
}

/// An event at its place in a stream.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recorded<E = Event> {
    pub version: Version,
    pub at: Timestamp,
    pub event: E,
}

impl<E> Recorded<E> {
    /// Numbers the `events` that follow version `after`.
    pub fn sequence(after: Version, at: Timestamp, events: Vec<E>) -> Vec<Self> {
        let versions = (after.next().0..).map(Version);
        events
            .into_iter()
            .zip(versions)
            .map(|(event, version)| Self { version, at, event })
            .collect()
    }
}

/// An event that cannot follow the ones before it: the stream is damaged or has a gap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InvalidEvent(pub Version);

impl fmt::Display for InvalidEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "event {} does not follow from the events before it", self.0)
    }
}

impl std::error::Error for InvalidEvent {}
