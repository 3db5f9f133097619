//! From a command to the events that it causes.

use std::sync::Arc;

use super::{Admission, Attendance, Event, Format, Settings, Status, Tournament};
use crate::{PlayerId, Refusal, Timestamp, reasons};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Join(Applicant),
    Withdraw(PlayerId),
    Start(PlayerId),
    Cancel(Official),
    Remove(Official, PlayerId),
}

/// A player who wants to enter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Applicant {
    pub player: PlayerId,
    pub is_guest: bool,
    pub is_bot: bool,
}

/// A player who acts as the organiser or as a moderator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Official {
    pub player: PlayerId,
    pub is_moderator: bool,
}

impl Tournament {
    /// The first event of a new tournament.
    pub fn create(settings: Settings, now: Timestamp) -> Result<Event, Refusal> {
        settings.check(now)?;
        Ok(Event::TournamentCreated(Arc::new(settings)))
    }

    /// The event that a command causes. `None` when it has nothing to change, as on a retry.
    pub fn decide(&self, command: Command) -> Result<Option<Event>, Refusal> {
        reasons::TOURNAMENT_OVER.when(self.finished_at.is_some())?;
        match command {
            Command::Join(applicant) => self.join(applicant),
            Command::Withdraw(player) => {
                let entrant = self.entrant(player).ok_or(reasons::NOT_ENTERED)?;
                Ok((entrant.attendance != Attendance::Withdrawn)
                    .then_some(Event::Withdrew { player }))
            }
            Command::Start(player) => {
                self.check_official(Official { player, is_moderator: false })?;
                reasons::TOURNAMENT_STARTED.when(self.status != Status::Open)?;
                reasons::TOURNAMENT_NEEDS_ENTRANTS.when(!self.can_pair())?;
                Ok(Some(Event::Started {}))
            }
            Command::Cancel(official) => {
                self.check_official(official)?;
                Ok(Some(Event::Cancelled {}))
            }
            Command::Remove(official, player) => {
                self.check_official(official)?;
                if self.was_removed(player) {
                    return Ok(None);
                }
                reasons::ENTRANT_NOT_FOUND.when(self.entrant(player).is_none())?;
                Ok(Some(Event::Removed { player }))
            }
        }
    }

    fn join(&self, applicant: Applicant) -> Result<Option<Event>, Refusal> {
        let Applicant { player, is_guest, is_bot } = applicant;
        let Settings { format, admission, rated, .. } = *self.settings;
        let entrant = self.entrant(player);
        if entrant.is_some_and(|entrant| entrant.is_active()) {
            return Ok(None);
        }
        reasons::ENTRANT_REMOVED.when(self.was_removed(player))?;
        reasons::TOURNAMENT_STARTED
            .when(format == Format::RoundRobin && self.status != Status::Open)?;
        reasons::TOURNAMENT_FOR_PEOPLE.when(admission == Admission::People && is_bot)?;
        reasons::TOURNAMENT_FOR_BOTS.when(admission == Admission::Bots && !is_bot)?;
        reasons::RATED_NEEDS_ACCOUNT.when(rated && is_guest)?;
        if entrant.is_none() && self.entrants.size() >= format.max_entrants() {
            return Err(reasons::TOURNAMENT_FULL.with("max", format.max_entrants()));
        }
        Ok(Some(Event::Entered { player }))
    }

    fn check_official(&self, official: Official) -> Result<(), Refusal> {
        let is_organiser = official.player == self.settings.organiser;
        reasons::NOT_ORGANISER.when(!is_organiser && !official.is_moderator)
    }
}
