//! Runs a tournament, and keeps a score sheet of its own to check the fold against.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridfold_domain::tournament::*;
use gridfold_domain::{
    GameId, Outage, PlayerId, Preset, Recorded, Refusal, Seat, TimeControl, Timestamp, Version,
};

pub const ORGANISER: Official = Official { player: player(9_999), is_moderator: false };

pub const fn player(number: usize) -> PlayerId {
    PlayerId::from_bits(number as i64)
}

pub const fn person(player: PlayerId) -> Applicant {
    Applicant { player, is_guest: false, is_bot: false }
}

pub fn settings(format: Format) -> Settings {
    Settings {
        name: "Club evening".into(),
        organiser: ORGANISER.player,
        format,
        preset: Preset::ConnectFour,
        time_control: TimeControl::new(180, 2).unwrap(),
        rated: false,
        is_listed: true,
        admission: Admission::Everyone,
        starts_at: None,
        break_seconds: 30,
        games_per_pairing: 1,
    }
}

/// One entrant's line of the score sheet.
#[derive(Default, Clone)]
pub struct Line {
    pub is_active: bool,
    pub points: f64,
    pub wins: f64,
    pub byes: usize,
    pub opponents: Vec<PlayerId>,
    pub seats: Vec<Seat>,
    /// Each game's opponent, and the points scored.
    scores: Vec<(PlayerId, f64)>,
}

impl Line {
    /// First seats less second seats.
    pub fn balance(&self) -> i32 {
        self.seats.iter().map(|&seat| if seat == Seat::First { 1 } else { -1 }).sum()
    }
}

pub struct Simulation {
    pub tournament: Tournament,
    pub stream: Vec<Recorded<Event>>,
    pub now: Timestamp,
    pub outages: Vec<Outage>,
    pub absent: BTreeSet<PlayerId>,
    pub sheet: BTreeMap<PlayerId, Line>,
    /// The games in progress.
    pub live: Vec<NewGame>,
}

impl Simulation {
    /// An open tournament that players 0, 1, 2 and so on have entered.
    pub fn open(settings: Settings, entrants: usize) -> Self {
        let now = Timestamp(1_000_000);
        let event = Tournament::create(settings, now).unwrap();
        let first = Recorded { version: Version::FIRST, at: now, event };
        let mut simulation = Self {
            tournament: Tournament::begin(&first).unwrap(),
            stream: vec![first],
            now,
            outages: Vec::new(),
            absent: BTreeSet::new(),
            sheet: BTreeMap::new(),
            live: Vec::new(),
        };
        (0..entrants).for_each(|number| simulation.join(player(number)).unwrap());
        simulation
    }

    pub fn started(settings: Settings, entrants: usize) -> Self {
        let mut simulation = Self::open(settings, entrants);
        simulation.command(Command::Start(ORGANISER.player)).unwrap();
        simulation
    }

    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.tournament.decide(command)?.into_iter().for_each(|event| self.append(event));
        Ok(())
    }

    pub fn join(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.command(Command::Join(person(player)))?;
        self.sheet.entry(player).or_default().is_active = true;
        Ok(())
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        self.command(Command::Withdraw(player)).unwrap();
        self.line(player).is_active = false;
    }

    /// Now and then a player withdraws, returns or enters late.
    pub fn come_and_go(&mut self, rng: &mut Rng) {
        let known = self.sheet.len();
        match rng.usize(..10) {
            0 | 1 => self.withdraw(player(rng.usize(..known))),
            2 | 3 => self.join(player(rng.usize(..known))).unwrap(),
            4 => self.join(player(known)).unwrap(),
            _ => {}
        }
    }

    pub fn append(&mut self, event: Event) {
        let recorded = Recorded { version: self.tournament.version().next(), at: self.now, event };
        self.tournament.evolve(&recorded).unwrap();
        for game in self.tournament.games_begun_by(&recorded.event) {
            Seat::BOTH.into_iter().for_each(|seat| self.line(game.players[seat]).seats.push(seat));
            self.live.push(game);
        }
        if let Event::Paired { games, byes } = &recorded.event {
            for [first, second] in games.iter().map(|game| game.players.0) {
                self.line(first).opponents.push(second);
                self.line(second).opponents.push(first);
            }
            let Settings { format, games_per_pairing, .. } = *self.tournament.settings();
            let worth = if format == Format::RoundRobin { 0 } else { games_per_pairing };
            for &player in byes {
                self.line(player).byes += 1;
                self.line(player).points += f64::from(worth);
            }
        }
        self.stream.push(recorded);
    }

    fn line(&mut self, player: PlayerId) -> &mut Line {
        self.sheet.get_mut(&player).unwrap()
    }

    pub fn ask<T>(&self, question: impl FnOnce(&Tournament, &Context) -> T) -> T {
        let context = Context {
            now: self.now,
            outages: &self.outages,
            is_present: &|player| !self.absent.contains(&player),
            game_id: &|pairing, game| GameId::from_bits((2 * pairing + game) as i64),
        };
        question(&self.tournament, &context)
    }

    /// The event that is due now, not yet folded in.
    pub fn due(&self) -> Option<Event> {
        self.ask(|tournament, context| {
            tournament.credit(context).or_else(|| tournament.advance(context))
        })
    }

    /// Lets `seconds` pass, and folds in whatever is then due.
    pub fn wait(&mut self, seconds: i64) {
        self.now = self.now + seconds * 1000;
        while let Some(event) = self.due() {
            self.append(event);
        }
    }

    /// Ends a game in progress, and reports it twice, as the outbox may.
    pub fn finish(&mut self, index: usize, result: GameResult) {
        let NewGame { id, players } = self.live.swap_remove(index);
        let game = FinishedGame { id, player: players[Seat::First], result, at: self.now };
        for _ in 0..2 {
            let events = self.ask(|tournament, context| tournament.score(game, context));
            events.into_iter().for_each(|event| self.append(event));
        }
        if self.tournament.ends_at().is_some_and(|end| end < self.now) {
            return;
        }
        for seat in Seat::BOTH {
            let won = [GameResult::Won(seat), GameResult::WonByForfeit(seat)].contains(&result);
            let points = if result == GameResult::Drawn { 0.5 } else { f64::from(won) };
            let line = self.line(players[seat]);
            line.points += points;
            line.wins += f64::from(won);
            line.scores.push((players[seat.other()], points));
        }
    }

    /// Ends every game, second games included.
    pub fn finish_all(&mut self, mut result: impl FnMut() -> GameResult) {
        while !self.live.is_empty() {
            self.finish(0, result());
        }
    }

    pub fn active(&self) -> Vec<PlayerId> {
        let standings = self.tournament.standings();
        let players = standings.lines().iter().map(|line| line.player);
        players.filter(|player| self.sheet[player].is_active).collect()
    }

    /// The standings must be what the score sheet gives.
    pub fn check_standings(&self) {
        let points = |player: &PlayerId| self.sheet[player].points;
        let score = |line: &Line| {
            let buchholz = line.opponents.iter().map(points).sum();
            let sonneborn_berger = line.scores.iter().map(|(it, scored)| points(it) * scored).sum();
            match self.tournament.settings().format {
                Format::Arena { .. } => vec![line.points, line.wins],
                Format::Swiss { .. } => vec![line.points, buchholz, sonneborn_berger],
                Format::RoundRobin => vec![line.points, sonneborn_berger, line.wins],
            }
        };
        let scores: BTreeMap<_, _> =
            self.sheet.iter().map(|(id, line)| (id, score(line))).collect();
        let standings = self.tournament.standings();
        assert_eq!(standings.lines().len(), scores.len());
        assert!(standings.lines().is_sorted_by_key(|line| line.rank));
        for line in standings.lines() {
            let shown = [&line.points].into_iter().chain(&line.tie_breaks).map(|&it| f64::from(it));
            let expected = &scores[&line.player];
            assert_eq!(&shown.collect::<Vec<_>>(), expected);
            let ahead = scores.values().filter(|&other| other > expected).count();
            assert_eq!(line.rank as usize, ahead + 1);
        }
    }

    /// The tournament has finished, and its stored events fold to the same state.
    pub fn check_end(&self) {
        assert_eq!(self.tournament.status(), Status::Finished);
        self.check_standings();
        let stored = serde_json::to_string(&self.stream).unwrap();
        assert_eq!(fold(&serde_json::from_str::<Vec<_>>(&stored).unwrap()), self.tournament);
    }

    pub fn check_every_pairing_has_a_result(&self) {
        let tournament = &self.tournament;
        assert!(tournament.pairings_from(0).all(|(_, pairing)| tournament.is_complete(pairing)));
    }
}

pub fn fold(stream: &[Recorded<Event>]) -> Tournament {
    let mut tournament = Tournament::begin(&stream[0]).unwrap();
    stream[1..].iter().for_each(|recorded| tournament.evolve(recorded).unwrap());
    tournament
}

pub fn random_result(rng: &mut Rng) -> GameResult {
    let seat = Seat::BOTH[rng.usize(..2)];
    match rng.usize(..12) {
        0 => GameResult::NeitherShowed,
        1 => GameResult::WonByForfeit(seat),
        2 | 3 => GameResult::Drawn,
        _ => GameResult::Won(seat),
    }
}
