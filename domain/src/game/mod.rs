//! The state that a game's events fold to: who sits where, the board, the clock and the result.

mod deadlines;
mod decide;
mod evolve;
mod offers;
mod snapshot;

use std::sync::Arc;

pub use deadlines::Absence;
pub use offers::{Offer, OfferKind};

use crate::{
    Board, BySeat, Capabilities, Clock, GameId, Millis, Outcome, PlayerId, Seat, Settings,
    Timestamp, Version, Visibility,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Waiting,
    Playing,
    Finished,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    settings: Arc<Settings>,
    version: Version,
    players: BySeat<Option<PlayerId>>,
    /// The first player to leave each seat with pieces of theirs on the board.
    left_by: BySeat<Option<PlayerId>>,
    board: Board,
    move_count: u32,
    /// The version of the last event that made earlier moves stale.
    position_version: Version,
    clock: Option<Clock>,
    /// The clocks before each move, if moves can be taken back.
    earlier_clocks: Vec<BySeat<Millis>>,
    offers: Vec<Offer>,
    rematch: Option<GameId>,
    outcome: Option<Outcome>,
    created_at: Timestamp,
    updated_at: Timestamp,
    /// When the last player came or went, or the game ended.
    status_changed_at: Timestamp,
    /// When the present wait for a player or a move began, plus any time credited since.
    waiting_since: Timestamp,
    /// The same without the time credited.
    turn_began_at: Timestamp,
    /// Outages before this instant are already accounted for.
    credited_until: Timestamp,
}

impl Game {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn capabilities(&self) -> Capabilities {
        self.settings.rules.capabilities()
    }

    pub const fn version(&self) -> Version {
        self.version
    }

    /// The version of the last piece, shot, takeback or reset.
    pub const fn position_version(&self) -> Version {
        self.position_version
    }

    pub fn status(&self) -> Status {
        if self.outcome.is_some() {
            Status::Finished
        } else if self.free_seat().is_some() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    pub fn player(&self, seat: Seat) -> Option<PlayerId> {
        self.players[seat]
    }

    /// The seated players.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.players.0.into_iter().flatten()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == Some(player))
    }

    pub fn free_seat(&self) -> Option<Seat> {
        self.capabilities().seats.iter().copied().find(|&seat| self.players[seat].is_none())
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) const fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// `None` when it is nobody's turn in particular.
    pub fn turn(&self) -> Option<Seat> {
        self.board.turn().filter(|_| self.status() == Status::Playing)
    }

    /// Whether the game cannot go on until `seat` moves. That can be true of both seats.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.status() == Status::Playing && self.board.awaits(seat)
    }

    /// Whether the computer owes a move, or an answer to an offer.
    pub fn awaits_computer(&self) -> bool {
        self.settings
            .computer
            .is_some_and(|computer| self.awaits(computer.seat) || !self.offers.is_empty())
    }

    /// Pieces, fleets, shots and marks, less the moves that were taken back.
    pub const fn move_count(&self) -> u32 {
        self.move_count
    }

    pub const fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn open_offers(&self) -> &[Offer] {
        &self.offers
    }

    pub const fn rematch(&self) -> Option<GameId> {
        self.rematch
    }

    pub const fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether it has ended in a result that moves ratings. A tournament's forfeit does not.
    pub fn moves_ratings(&self) -> bool {
        let is_unplayed = self.settings.tournament.is_some() && !self.board.is_under_way();
        self.settings.rated && !is_unplayed && self.outcome().is_some_and(|it| !it.is_aborted())
    }

    pub const fn created_at(&self) -> Timestamp {
        self.created_at
    }

    /// The time of the newest event.
    pub const fn updated_at(&self) -> Timestamp {
        self.updated_at
    }

    /// When the last player came or went, or the game ended.
    pub const fn status_changed_at(&self) -> Timestamp {
        self.status_changed_at
    }

    /// When the present wait for a player or a move began.
    pub const fn waiting_since(&self) -> Timestamp {
        self.waiting_since
    }

    pub fn finished_at(&self) -> Option<Timestamp> {
        self.outcome.as_ref().map(|_| self.status_changed_at)
    }

    /// `viewer` is `None` for someone who is not signed in.
    pub fn is_visible_to(&self, viewer: Option<PlayerId>) -> bool {
        self.settings.visibility != Visibility::Private
            || viewer.is_some_and(|player| self.is_party(player))
    }

    /// Whether the player made the game, sits in it, or is invited to it.
    fn is_party(&self, player: PlayerId) -> bool {
        self.settings.creator == player
            || self.settings.invited == Some(player)
            || self.seat_of(player).is_some()
    }
}
