//! Offers of a draw, a takeback and a rematch.

use serde::{Deserialize, Serialize};

use super::Game;
use super::decide::Decision;
use crate::{Context, Event, Outcome, OutcomeReason, Refusal, Seat, Settings, Version, reasons};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OfferKind {
    Draw,
    /// Goes back to just before the last move of the player who asks.
    Takeback,
    Rematch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    /// Who made it.
    pub seat: Seat,
    /// The version of the event that made it.
    pub version: Version,
}

impl Game {
    /// The first events of this game's rematch: the same settings, with the seats swapped.
    pub fn create_rematch(&self) -> Decision {
        let [Some(first), Some(second)] = self.players.0 else {
            return Err(reasons::REMATCH_TOO_EARLY.into());
        };
        if let Some(mut computer) = self.settings.computer {
            computer.seat = computer.seat.other();
            return Ok(Self::first_events(
                Settings { computer: Some(computer), ..self.settings().clone() },
                Seat::First,
                None,
            ));
        }
        let invited = self.settings.invited.map(|_| first);
        Ok(Self::first_events(
            Settings { creator: second, invited, ..self.settings().clone() },
            Seat::First,
            Some(first),
        ))
    }

    pub(super) fn offer(&self, seat: Seat, kind: OfferKind, context: &Context) -> Decision {
        self.check_offer(seat, kind)?;
        let open = |seat| self.offers.iter().find(|offer| offer.kind == kind && offer.seat == seat);
        reasons::OFFER_ALREADY_MADE.when(open(seat).is_some())?;
        // Two takebacks go back to different positions, so they are no agreement.
        let event = match open(seat.other()).filter(|_| kind != OfferKind::Takeback) {
            Some(matching) => self.agree(matching, context),
            None => Event::OfferMade { seat, kind },
        };
        Ok(vec![event])
    }

    pub(super) fn accept_offer(&self, seat: Seat, version: Version, context: &Context) -> Decision {
        let offer = self.open_offer(version)?;
        reasons::OFFER_OWN.when(offer.seat == seat)?;
        Ok(vec![self.agree(offer, context)])
    }

    pub(super) fn dismiss_offer(&self, seat: Seat, version: Version) -> Decision {
        Ok(vec![Event::OfferDismissed { seat, offer: self.open_offer(version)?.version }])
    }

    fn open_offer(&self, version: Version) -> Result<&Offer, Refusal> {
        let offer = self.offers.iter().find(|offer| offer.version == version);
        offer.ok_or_else(|| Refusal::from(reasons::OFFER_CLOSED).within("offerVersion"))
    }

    fn check_offer(&self, seat: Seat, kind: OfferKind) -> Result<(), Refusal> {
        reasons::NEEDS_TWO_SEATS.when(!self.settings.rules.has_two_seats())?;
        match kind {
            OfferKind::Draw => self.check_playing(),
            OfferKind::Takeback => {
                self.check_playing()?;
                reasons::TAKEBACKS_OFF.when(!self.settings.allow_takebacks)?;
                reasons::NOTHING_TO_TAKE_BACK.when(self.board.takeback_length(seat).is_none())
            }
            OfferKind::Rematch => {
                reasons::TOURNAMENT_NO_REMATCH.when(self.settings.tournament.is_some())?;
                reasons::REMATCH_EXISTS.when(self.rematch.is_some())?;
                reasons::REMATCH_TOO_EARLY
                    .when(self.outcome.is_none() || self.free_seat().is_some())
            }
        }
    }

    fn agree(&self, offer: &Offer, context: &Context) -> Event {
        match offer.kind {
            OfferKind::Draw => self.finish(Outcome::without_winner(OutcomeReason::Agreement)),
            OfferKind::Takeback => Event::MovesTakenBack {
                count: self.board.takeback_length(offer.seat).unwrap_or(0) as u16,
                restores_clocks: self.clock.is_some(),
            },
            OfferKind::Rematch => Event::RematchAgreed { game: context.rematch_id },
        }
    }
}
