//! The fold from events to a tournament.

use std::collections::HashSet;

use super::{
    Attendance, Entrant, Event, Format, GameResult, NewGame, PairedGame, Pairing, Points, Status,
    Tournament,
};
use crate::{GameId, InvalidEvent, Millis, PlayerId, Recorded, SECOND, Seat, Timestamp, Version};

impl Tournament {
    /// The tournament right after the first event of its stream.
    pub fn begin(first: &Recorded<Event>) -> Result<Self, InvalidEvent> {
        let (Version::FIRST, Event::TournamentCreated(settings)) = (first.version, &first.event)
        else {
            return Err(InvalidEvent(first.version));
        };
        Ok(Self {
            settings: settings.clone(),
            version: Version::FIRST,
            status: Status::Open,
            entrants: Default::default(),
            removed: Default::default(),
            pairings: Default::default(),
            unfinished: 0,
            round: 0,
            timer: None,
            credited_until: first.at,
            paired_at: None,
            created_at: first.at,
            started_at: None,
            finished_at: None,
            updated_at: first.at,
        })
    }

    /// Folds in the next event. An invalid one leaves the tournament as it was.
    pub fn evolve(&mut self, recorded: &Recorded<Event>) -> Result<(), InvalidEvent> {
        let &Recorded { version, at, ref event } = recorded;
        if version != self.version.next() || !self.can_follow(event) {
            return Err(InvalidEvent(version));
        }
        self.version = version;
        self.updated_at = at;
        match *event {
            Event::Entered { player } => self.enter(player),
            Event::Withdrew { player } => self.withdraw(player),
            Event::Removed { player } => {
                self.removed.insert_mut(player);
                self.withdraw(player);
            }
            Event::Started {} => {
                self.status = Status::Running;
                self.started_at = Some(at);
                if let Format::Arena { seconds } = self.settings.format {
                    self.set_timer(seconds);
                }
            }
            Event::Paired { ref games, ref byes } => self.add_round(games, byes),
            Event::Scored { pairing, result } => self.record_result(pairing as usize, result),
            Event::SecondGameBegun { pairing, game } => {
                self.add_second_game(pairing as usize, game)
            }
            Event::TimeCredited { millis } => {
                self.timer = self.timer.map(|timer| timer + millis);
                self.credited_until = at;
            }
            Event::Finished {} => self.end(Status::Finished, at),
            Event::Cancelled {} => self.end(Status::Cancelled, at),
            Event::TournamentCreated(_) | Event::NameErased {} => {}
        }
        Ok(())
    }

    fn can_follow(&self, event: &Event) -> bool {
        let (is_running, is_over) = (self.status == Status::Running, self.finished_at.is_some());
        let pairing = |number: &u32| self.pairing(*number as usize).filter(|_| is_running);
        match event {
            Event::TournamentCreated(_) => false,
            Event::Entered { .. } | Event::Cancelled {} => !is_over,
            Event::Withdrew { player } | Event::Removed { player } => {
                !is_over && self.entrants.contains_key(player)
            }
            Event::Started {} => self.status == Status::Open,
            Event::Paired { games, byes } => {
                let mut seen = HashSet::new();
                let mut players = games.iter().flat_map(|game| &game.players.0).chain(byes);
                is_running
                    && players.all(|&player| {
                        let is_free = self.history(player).take(1).all(|it| self.is_complete(it));
                        self.entrants.contains_key(&player) && is_free && seen.insert(player)
                    })
            }
            Event::Scored { pairing: number, .. } => {
                pairing(number).is_some_and(|it| it.unscored_game().is_some())
            }
            Event::SecondGameBegun { pairing: number, .. } => pairing(number)
                .is_some_and(|it| it.unscored_game().is_none() && !self.is_complete(it)),
            Event::TimeCredited { .. } | Event::Finished {} => is_running,
            Event::NameErased {} => true,
        }
    }

    fn enter(&mut self, player: PlayerId) {
        let entrant = self.entrant(player).copied().unwrap_or(Entrant {
            player,
            attendance: Attendance::Active,
            entered: self.version,
            points: Points::ZERO,
            wins: 0,
            seats: Default::default(),
            latest: None,
            free_since: self.updated_at,
        });
        self.entrants.insert_mut(player, Entrant { attendance: Attendance::Active, ..entrant });
    }

    fn withdraw(&mut self, player: PlayerId) {
        if self.status == Status::Open {
            self.entrants.remove_mut(&player);
        } else {
            self.entrant_mut(player).attendance = Attendance::Withdrawn;
        }
    }

    fn add_round(&mut self, games: &[NewGame], byes: &[PlayerId]) {
        let format = self.settings.format;
        if !format.is_arena() {
            self.round += 1;
            self.timer = None;
        }
        self.paired_at = Some(self.updated_at);
        self.unfinished += games.len();
        for &NewGame { id, players } in games {
            let [first, second] = players.0;
            let game = PairedGame { id, first, result: None };
            self.add_pairing(first, Some(second), vec![game], Points::ZERO);
            // With two games each has both seats, so no seat is owed afterwards.
            if self.settings.games_per_pairing == 1 {
                for seat in Seat::BOTH {
                    self.entrant_mut(players[seat]).seats.record(seat);
                }
            }
        }
        let bye_points = match format {
            Format::Swiss { .. } => {
                Points::whole(self.settings.games_per_pairing.clamp(1, 2) as u32)
            }
            Format::Arena { .. } | Format::RoundRobin => Points::ZERO,
        };
        for &player in byes {
            self.add_pairing(player, None, Vec::new(), bye_points);
            self.entrant_mut(player).points += bye_points;
        }
    }

    fn add_pairing(
        &mut self,
        first: PlayerId,
        second: Option<PlayerId>,
        games: Vec<PairedGame>,
        bye_points: Points,
    ) {
        let number = self.pairings.len() as u32;
        let previous = [Some(first), second].map(|it| self.entrant_mut(it?).latest.replace(number));
        let round = self.current_round();
        self.pairings.push_back_mut(Pairing { round, first, second, games, bye_points, previous });
    }

    fn add_second_game(&mut self, number: usize, id: GameId) {
        let pairing = &mut self.pairings[number];
        pairing.games.extend(pairing.second.map(|first| PairedGame { id, first, result: None }));
    }

    fn record_result(&mut self, number: usize, result: GameResult) {
        let (is_arena, now) = (self.settings.format.is_arena(), self.updated_at);
        let pairing = &mut self.pairings[number];
        let game = pairing.games.last_mut().expect("`can_follow` found a game to score");
        game.result = Some(result);
        let game = *game;
        for player in pairing.players() {
            let points = result.points(game.seat_of(player));
            let entrant = self.entrant_mut(player);
            entrant.points += points;
            entrant.wins += u32::from(points == Points::WIN);
            entrant.free_since = now;
            if is_arena && result.is_forfeit() && points == Points::ZERO && entrant.is_active() {
                entrant.attendance = Attendance::Paused;
            }
        }
        self.unfinished -= usize::from(self.is_complete(&self.pairings[number]));
        if self.unfinished == 0 && self.rounds().is_some_and(|rounds| self.round < rounds) {
            self.set_timer(self.settings.break_seconds);
        }
    }

    fn set_timer(&mut self, seconds: i32) {
        self.timer = Some(self.updated_at + Millis::from(seconds) * SECOND);
        self.credited_until = self.updated_at;
    }

    fn end(&mut self, status: Status, at: Timestamp) {
        self.status = status;
        self.timer = None;
        self.finished_at = Some(at);
    }

    fn entrant_mut(&mut self, player: PlayerId) -> &mut Entrant {
        self.entrants.get_mut(&player).expect("`can_follow` checked that the player has entered")
    }
}
