//! Players' commands, and the context in which they are decided.

use serde::{Deserialize, Serialize};

use crate::line::Side;
use crate::{
    BySeat, Cell, GameId, Millis, OfferKind, Outage, PlayerId, Seat, ShipDraft, Timestamp, Version,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    pub player: PlayerId,
    pub action: Action,
    /// The version that the player saw. The command is stale if the position has changed since.
    pub expected_version: Option<Version>,
}

impl Command {
    pub const fn new(player: PlayerId, action: Action) -> Self {
        Self { player, action, expected_version: None }
    }
}

/// Stored idempotency records hold a hash of this type's JSON, so its shape never changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Join,
    Leave,
    Play(Move),
    Resign,
    ResetBoard,
    Offer(OfferKind),
    /// Names the offer by the version that made it.
    AcceptOffer(Version),
    DismissOffer(Version),
    DeclineInvitation,
    ClaimWin,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Names the landing cell, under any placement.
    Place(Cell),
    Stack {
        row: i32,
        side: Side,
    },
    /// A column.
    Drop(i32),
    PlaceFleet(Vec<ShipDraft>),
    Fire(Cell),
    /// Cycles a cell of a marking board.
    Mark(Cell),
}

/// The facts from outside a game's stream that a decision may need.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub now: Timestamp,
    /// These never overlap.
    pub outages: &'a [Outage],
    /// When each seat's player was last connected. `None` for one who is connected now.
    pub gone_since: BySeat<Option<Timestamp>>,
    /// The id that a rematch would get.
    pub rematch_id: GameId,
}

impl Context<'_> {
    /// A context in which everyone is connected and the server has never been down.
    pub const fn at(now: Timestamp) -> Self {
        Self { now, outages: &[], gone_since: BySeat([None; 2]), rematch_id: GameId::from_bits(0) }
    }

    /// How long no node was serving between `from` and now.
    pub(crate) fn downtime_since(&self, from: Timestamp) -> Millis {
        self.outages
            .iter()
            .map(|outage| outage.until.min(self.now).since(outage.from.max(from)))
            .sum()
    }

    /// How long the server has been serving since `from`.
    pub(crate) fn uptime_since(&self, from: Timestamp) -> Millis {
        self.now.since(from) - self.downtime_since(from)
    }

    pub(crate) fn last_seen(&self, seat: Seat) -> Timestamp {
        self.gone_since[seat].unwrap_or(self.now)
    }
}
