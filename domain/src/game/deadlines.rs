//! Timeouts, so that an absent player cannot keep a game open for ever.

use super::decide::Decision;
use super::{Game, Status};
use crate::{
    Clock, Context, DAY, Event, MINUTE, Millis, Outcome, OutcomeReason, SECOND, Seat, Timestamp,
    Visibility, reasons,
};

/// The longest that the web app waits between two attempts to reconnect.
const RECONNECT: Millis = 10 * SECOND;

/// A player who has dropped out of a live game, and whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Absence {
    pub seat: Seat,
    /// From then on the opponent may claim the win.
    pub claimable_at: Timestamp,
}

impl Game {
    /// The earliest instant at which [`Self::due_event`] may end the game.
    pub fn deadline(&self) -> Option<Timestamp> {
        match self.clock.as_ref().and_then(Clock::timeout) {
            Some((_, expires_at)) => Some(expires_at),
            None => Some(self.waiting_since + self.wait_limit()?),
        }
    }

    /// The next event that the passing of time has caused, if any. Fold it in and ask again.
    pub fn due_event(&self, context: &Context) -> Option<Event> {
        if self.clock.is_some() && self.status() == Status::Playing {
            let downtime = context.downtime_since(self.credited_until);
            if downtime > 0 {
                // Clients back off, so after an outage they need up to as long again to return.
                return Some(Event::TimeCredited { millis: downtime + downtime.min(RECONNECT) });
            }
            if let Some((seat, expires_at)) = self.clock.as_ref().and_then(Clock::timeout) {
                let outcome = Outcome::won(seat.other(), OutcomeReason::Timeout);
                return (expires_at <= context.now).then(|| self.finish(outcome));
            }
        }
        if self.time_waited(context) < self.wait_limit()? {
            return None;
        }
        let winner = match self.board.is_under_way() {
            true => self.turn().map(Seat::other),
            false => self.settings.tournament.and_then(|_| self.seat_that_showed(context)),
        };
        let won = |seat| Outcome::won(seat, OutcomeReason::Abandonment);
        Some(self.finish(winner.map_or_else(Outcome::aborted, won)))
    }

    /// Who wins a tournament game by forfeit: a player who has made their first move, or who has
    /// not had a turn yet and was seen after the game began.
    fn seat_that_showed(&self, context: &Context) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| {
            self.board.has_moved(seat)
                || (!self.awaits(seat) && context.last_seen(seat) > self.created_at)
        })
    }

    /// The countdown for `seat`, if its player is away from a live game while their own clock runs.
    pub fn absence(&self, seat: Seat, context: &Context) -> Option<Absence> {
        self.clock?.running().filter(|&running| running == seat)?;
        let allowed = self.settings.time_control.filter(|it| it.is_live())?.longest_absence();
        let since = context.gone_since[seat]?.max(self.turn_began_at);
        Some(Absence { seat, claimable_at: since + allowed + context.downtime_since(since) })
    }

    pub(super) fn claim_win(&self, seat: Seat, context: &Context) -> Decision {
        self.check_playing()?;
        let absence = self.absence(seat.other(), context).ok_or(reasons::CLAIM_NEEDS_ABSENCE)?;
        match absence.claimable_at.since(context.now) {
            0 => Ok(vec![self.finish(Outcome::won(seat, OutcomeReason::Abandonment))]),
            left => Err(reasons::CLAIM_TOO_EARLY.with("seconds", (left + SECOND - 1) / SECOND)),
        }
    }

    /// How long the game waits for a player or a move while no clock is running.
    fn wait_limit(&self) -> Option<Millis> {
        let settings = self.settings();
        let is_in_lobby = settings.visibility == Visibility::Public
            && settings.invited.is_none()
            && settings.time_control.is_none_or(|control| control.is_live())
            && self.move_count == 0;
        match self.status() {
            Status::Finished => None,
            Status::Waiting => Some(if is_in_lobby { 30 * MINUTE } else { 7 * DAY }),
            Status::Playing if self.capabilities().unbounded => None,
            Status::Playing if self.board.is_under_way() => Some(14 * DAY),
            Status::Playing if settings.is_live() => Some(self.capabilities().first_move_time),
            Status::Playing => Some(DAY),
        }
    }

    /// The length of the present wait, without outages. An open game waits only while its
    /// player is away.
    fn time_waited(&self, context: &Context) -> Millis {
        if self.status() == Status::Playing {
            let downtime = context.downtime_since(self.credited_until);
            return context.now.since(self.waiting_since) - downtime;
        }
        let seated = Seat::BOTH.into_iter().filter(|&seat| self.players[seat].is_some());
        let last_seen = seated.map(|seat| context.last_seen(seat));
        context.uptime_since(last_seen.fold(self.waiting_since, Timestamp::max))
    }
}
