//! From a command to the events that it causes.

use std::sync::Arc;

use super::{Game, Status};
use crate::{
    Action, Command, Context, Event, Move, Outcome, OutcomeReason, PlayerId, Refusal, Seat,
    Settings, Version, reasons,
};

pub(super) type Decision = Result<Vec<Event>, Refusal>;

impl Game {
    /// The first events of a new game. Its creator takes the first seat, unless the computer does.
    pub fn create(settings: Settings) -> Decision {
        Self::create_in(settings, Seat::First)
    }

    /// As [`Self::create`], with the creator in `seat` if the game has two and no computer.
    pub fn create_in(settings: Settings, seat: Seat) -> Decision {
        settings.check()?;
        let seat = if settings.rules.has_two_seats() { seat } else { Seat::First };
        Ok(Self::first_events(settings, seat, None))
    }

    /// The first events of a game that starts at once, with `opponent` in the second seat.
    pub fn create_against(settings: Settings, opponent: PlayerId) -> Decision {
        settings.check()?;
        Ok(Self::first_events(settings, Seat::First, Some(opponent)))
    }

    pub(super) fn first_events(
        settings: Settings,
        seat: Seat,
        opponent: Option<PlayerId>,
    ) -> Vec<Event> {
        let Settings { creator, computer, .. } = settings;
        let seat = computer.map_or(seat, |computer| computer.seat.other());
        let opponent = opponent.or(computer.map(|computer| computer.player()));
        let mut events = vec![
            Event::GameCreated(Arc::new(settings)),
            Event::PlayerJoined { seat, player: creator },
        ];
        events.extend(opponent.map(|player| Event::PlayerJoined { seat: seat.other(), player }));
        events
    }

    /// The events that a command causes. Whatever [`Self::due_event`] gives must be folded in first.
    pub fn decide(&self, command: &Command, context: &Context) -> Decision {
        let player = command.player;
        reasons::GAME_NOT_FOUND.when(!self.is_visible_to(Some(player)))?;
        let seat = self.seat_of(player).ok_or(reasons::NOT_SEATED);
        match &command.action {
            Action::Join => self.join(player),
            Action::DeclineInvitation => self.decline_invitation(player),
            Action::Leave => self.leave(seat?),
            Action::Play(play) => self.play(seat?, play, command),
            Action::Resign => self.resign(seat?),
            Action::ResetBoard => seat.map_err(Refusal::from).and_then(|_| self.reset_board()),
            Action::Offer(kind) => self.offer(seat?, *kind, context),
            Action::AcceptOffer(offer) => self.accept_offer(seat?, *offer, context),
            Action::DismissOffer(offer) => self.dismiss_offer(seat?, *offer),
            Action::ClaimWin => self.claim_win(seat?, context),
        }
    }

    /// Whether leaving now would lose the game, as opposed to aborting it or freeing the seat.
    pub fn leaving_resigns(&self) -> bool {
        match self.settings.tournament {
            Some(_) => self.status() == Status::Playing,
            None => self.leaving_ends() && self.board.is_under_way(),
        }
    }

    fn leaving_ends(&self) -> bool {
        let ends = match self.capabilities().seat_takeover {
            true => self.settings.rated || self.clock.is_some(),
            false => self.board.is_under_way(),
        };
        ends && self.status() == Status::Playing
    }

    fn join(&self, player: PlayerId) -> Decision {
        reasons::GAME_OVER.when(self.outcome.is_some())?;
        reasons::ALREADY_SEATED.when(self.seat_of(player).is_some())?;
        let seat = self.free_seat().ok_or(reasons::GAME_FULL)?;
        reasons::SEAT_RESERVED.when(self.settings.invited.is_some() && !self.is_party(player))?;
        Ok(vec![Event::PlayerJoined { seat, player }])
    }

    fn decline_invitation(&self, player: PlayerId) -> Decision {
        reasons::GAME_OVER.when(self.outcome.is_some())?;
        let is_open = self.settings.invited == Some(player) && self.seat_of(player).is_none();
        reasons::NOT_INVITED.when(!is_open)?;
        let outcome = Outcome { is_declined: true, ..Outcome::aborted() };
        Ok(vec![Event::GameFinished { outcome, revealed: self.board.secrets() }])
    }

    fn leave(&self, seat: Seat) -> Decision {
        reasons::GAME_OVER.when(self.outcome.is_some())?;
        if self.leaving_resigns() {
            return self.resign(seat);
        }
        if self.leaving_ends() {
            return Ok(vec![self.finish(Outcome::aborted())]);
        }
        let mut events = vec![Event::PlayerLeft { seat }];
        if self.players[seat.other()].is_none() || self.settings.computer.is_some() {
            // No shot has been fired, so there is nothing worth revealing.
            let revealed = self.board.secrets().map(|_| Default::default());
            events.push(Event::GameFinished { outcome: Outcome::aborted(), revealed });
        }
        Ok(events)
    }

    fn play(&self, seat: Seat, play: &Move, command: &Command) -> Decision {
        self.check_playing()?;
        if let Some(expected) = command.expected_version {
            self.check_current(expected).map_err(|refusal| refusal.within("expectedVersion"))?;
        }
        reasons::NOT_YOUR_TURN.when(self.board.turn() == Some(seat.other()))?;
        let played = self.board.decide(seat, command.player, play);
        let (event, outcome) = played.map_err(|refusal| refusal.within("move"))?;
        Ok([event].into_iter().chain(outcome.map(|outcome| self.finish(outcome))).collect())
    }

    fn check_current(&self, expected: Version) -> Result<(), Refusal> {
        reasons::VERSION_UNKNOWN.unless_in(expected, Version::NONE..=self.version)?;
        if expected < self.position_version {
            return Err(reasons::STALE.with("expected", expected).with("version", self.version));
        }
        Ok(())
    }

    fn resign(&self, seat: Seat) -> Decision {
        self.check_playing()?;
        let outcome = match self.players[seat.other()] {
            Some(_) => Outcome::won(seat.other(), OutcomeReason::Resignation),
            None => Outcome::aborted(),
        };
        Ok(vec![self.finish(outcome)])
    }

    fn reset_board(&self) -> Decision {
        reasons::NOT_A_MARKING_BOARD.when(!self.capabilities().reset)?;
        self.check_playing()?;
        Ok(vec![Event::BoardReset {}])
    }

    pub(super) fn check_playing(&self) -> Result<(), Refusal> {
        match self.status() {
            Status::Waiting => Err(reasons::NOT_STARTED.into()),
            Status::Playing => Ok(()),
            Status::Finished => Err(reasons::GAME_OVER.into()),
        }
    }

    pub(super) fn finish(&self, outcome: Outcome) -> Event {
        // A rated game counts only once both players have moved. Until then any ending aborts it,
        // except in a tournament, which needs the result.
        let Settings { rated, tournament, .. } = *self.settings;
        let is_void = rated && tournament.is_none() && !self.board.is_under_way();
        let mut outcome = if is_void { Outcome::aborted() } else { outcome };
        if let Some(loser) = outcome.winner.map(Seat::other) {
            outcome.charged_to =
                self.left_by[loser].filter(|&left| Some(left) != self.players[loser]);
        }
        Event::GameFinished { outcome, revealed: self.board.secrets() }
    }
}
