//! The fold from events to a game.

use super::{Game, Offer};

use crate::{Board, BySeat, Clock, Event, InvalidEvent, Recorded, Status, Timestamp, Version};

impl Game {
    /// The game right after the first event of its stream.
    pub fn begin(first: &Recorded) -> Result<Self, InvalidEvent> {
        let &Recorded { version: Version::FIRST, at, event: Event::GameCreated(ref settings) } =
            first
        else {
            return Err(InvalidEvent(first.version));
        };
        Ok(Self {
            settings: settings.clone(),
            version: Version::FIRST,
            players: BySeat::default(),
            left_by: BySeat::default(),
            board: Board::new(&settings.rules),
            move_count: 0,
            position_version: Version::NONE,
            clock: settings.time_control.map(Clock::new),
            earlier_clocks: Vec::new(),
            offers: Vec::new(),
            rematch: None,
            outcome: None,
            created_at: at,
            updated_at: at,
            status_changed_at: at,
            waiting_since: at,
            turn_began_at: at,
            credited_until: at,
        })
    }

    /// The game after all of a stream, from its first event.
    pub fn fold<'a>(stream: impl IntoIterator<Item = &'a Recorded>) -> Result<Self, InvalidEvent> {
        let mut stream = stream.into_iter();
        let mut game = Self::begin(stream.next().ok_or(InvalidEvent(Version::FIRST))?)?;
        stream.try_for_each(|recorded| game.evolve(recorded))?;
        Ok(game)
    }

    /// Folds in the next event. An invalid one leaves the game as it was.
    pub fn evolve(&mut self, recorded: &Recorded) -> Result<(), InvalidEvent> {
        let &Recorded { version, at, ref event } = recorded;
        if version != self.version.next() || !self.can_follow(event) {
            return Err(InvalidEvent(version));
        }
        self.board.evolve(event).ok_or(InvalidEvent(version))?;
        self.version = version;
        self.updated_at = at;
        if event.changes_position() {
            self.position_version = version;
        }
        match event {
            Event::PlayerJoined { seat, player } => {
                self.players[*seat] = Some(*player);
                self.change_status(at);
            }
            Event::PlayerLeft { seat } => {
                let player = self.players[*seat].take();
                if self.capabilities().seat_takeover && self.board.has_moved(*seat) {
                    self.left_by[*seat] = self.left_by[*seat].or(player);
                }
                self.change_status(at);
            }
            Event::GameFinished { outcome, .. } => {
                self.outcome = Some(outcome.clone());
                self.change_status(at);
            }
            Event::PiecePlayed(_)
            | Event::FleetPlaced { .. }
            | Event::ShotFired { .. }
            | Event::CellMarked { .. } => self.count_move(at),
            &Event::MovesTakenBack { count, restores_clocks } => {
                self.take_back(count, restores_clocks, at)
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
            Event::GameCreated(_) | Event::BoardReset {} | Event::NamesErased {} => {}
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
            Event::OfferMade { .. } | Event::OfferDismissed { .. } | Event::NamesErased {} => true,
            _ => status == Status::Playing,
        }
    }

    fn count_move(&mut self, at: Timestamp) {
        self.move_count += 1;
        if self.settings.allow_takebacks {
            self.earlier_clocks.extend(self.clock.as_ref().map(Clock::saved));
        }
        self.begin_wait(true, at);
    }

    fn take_back(&mut self, count: u16, restores_clocks: bool, at: Timestamp) {
        self.move_count = self.move_count.saturating_sub(count.into());
        self.begin_wait(false, at);
        let kept = self.move_count as usize;
        if restores_clocks
            && let Some(clock) = &mut self.clock
            && let Some(&saved) = self.earlier_clocks.get(kept)
        {
            clock.restore(saved);
        }
        self.earlier_clocks.truncate(kept);
    }

    fn change_status(&mut self, at: Timestamp) {
        self.status_changed_at = at;
        self.begin_wait(false, at);
    }

    /// Closes the open offers and hands the clock to whoever is next.
    fn begin_wait(&mut self, after_move: bool, at: Timestamp) {
        self.offers.clear();
        self.waiting_since = at;
        self.turn_began_at = at;
        self.credited_until = at;
        let next = self.turn().filter(|_| self.board.is_under_way());
        if let Some(clock) = &mut self.clock {
            clock.switch(next, after_move, at);
        }
    }
}
