//! The fold from events to a game.

use super::{Game, Offer};
use crate::line::Piece;
use crate::{Board, BySeat, Clock, Event, Misfit, Recorded, Seat, Status, Timestamp, Version};

impl Game {
    /// The game right after the first event of its stream.
    pub fn begin(first: &Recorded) -> Result<Self, Misfit> {
        let &Recorded { version: Version::FIRST, at, event: Event::GameCreated(ref settings) } =
            first
        else {
            return Err(Misfit(first.version));
        };
        Ok(Self {
            settings: settings.clone(),
            version: Version::FIRST,
            players: BySeat::default(),
            board: Board::new(&settings.rules),
            move_count: 0,
            position_version: Version::NONE,
            clock: settings.time_control.map(Clock::new),
            offers: Vec::new(),
            rematch: None,
            outcome: None,
            created_at: at,
            status_changed_at: at,
            waiting_since: at,
            moved_at: BySeat::default(),
            credited_until: at,
        })
    }

    /// The game after all of a stream, from its first event.
    pub fn fold<'a>(stream: impl IntoIterator<Item = &'a Recorded>) -> Result<Self, Misfit> {
        let mut stream = stream.into_iter();
        let mut game = Self::begin(stream.next().ok_or(Misfit(Version::FIRST))?)?;
        stream.try_for_each(|recorded| game.evolve(recorded))?;
        Ok(game)
    }

    /// Folds in the next event. A misfit leaves the game as it was.
    pub fn evolve(&mut self, recorded: &Recorded) -> Result<(), Misfit> {
        let &Recorded { version, at, ref event } = recorded;
        if version != self.version.next() || !self.can_follow(event) {
            return Err(Misfit(version));
        }
        self.board.evolve(event).ok_or(Misfit(version))?;
        self.version = version;
        if event.changes_position() {
            self.position_version = version;
        }
        match event {
            Event::PlayerJoined { seat, player } => {
                self.players[*seat] = Some(*player);
                self.change_status(at);
            }
            Event::PlayerLeft { seat } => {
                self.players[*seat] = None;
                self.change_status(at);
            }
            Event::GameFinished { outcome, .. } => {
                self.outcome = Some(outcome.clone());
                self.change_status(at);
            }
            &Event::PiecePlayed(Piece { seat, .. })
            | &Event::FleetPlaced { seat, .. }
            | &Event::ShotFired { seat, .. } => self.count_move(seat, at),
            Event::CellMarked { .. } => self.count_move(Seat::First, at),
            Event::MovesTakenBack { count } => {
                self.move_count = self.move_count.saturating_sub(u32::from(*count));
                self.begin_wait(false, at);
            }
            &Event::OfferMade { seat, kind } => self.offers.push(Offer { kind, seat, version }),
            Event::OfferDismissed { offer, .. } => {
                self.offers.retain(|open| open.version != *offer);
            }
            Event::RematchAgreed { game } => {
                self.rematch = Some(*game);
                self.offers.clear();
            }
            &Event::TimeCredited { millis } => {
                self.waiting_since = self.waiting_since + millis;
                self.credited_until = at;
                self.clock.iter_mut().for_each(|clock| clock.credit(millis));
            }
            Event::GameCreated(_) | Event::BoardReset {} => {}
        }
        Ok(())
    }

    fn can_follow(&self, event: &Event) -> bool {
        let status = self.status();
        match event {
            Event::GameCreated(_) => false,
            Event::PlayerJoined { seat, .. } => {
                status == Status::Waiting && self.players[*seat].is_none()
            }
            Event::PlayerLeft { seat } => {
                status != Status::Finished && self.players[*seat].is_some()
            }
            Event::GameFinished { .. } => status != Status::Finished,
            Event::RematchAgreed { .. } => status == Status::Finished,
            Event::OfferMade { .. } | Event::OfferDismissed { .. } => true,
            _ => status == Status::Playing,
        }
    }

    fn count_move(&mut self, seat: Seat, at: Timestamp) {
        self.move_count += 1;
        self.moved_at[seat] = at;
        self.begin_wait(true, at);
    }

    fn change_status(&mut self, at: Timestamp) {
        self.status_changed_at = at;
        self.begin_wait(false, at);
    }

    /// Closes the open offers and hands the clock to whoever is next.
    fn begin_wait(&mut self, after_move: bool, at: Timestamp) {
        self.offers.clear();
        self.waiting_since = at;
        self.credited_until = at;
        let next = self.turn().filter(|_| self.board.is_under_way());
        if let Some(clock) = &mut self.clock {
            clock.switch(next, after_move, at);
        }
    }
}
