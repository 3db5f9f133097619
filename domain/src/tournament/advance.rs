//! What happens with nobody asking: results, the start, pairings and the end.

use serde::{Deserialize, Serialize};

use super::{
    Event, Format, GameResult, NewGame, Round, Status, Tournament, arena, round_robin, swiss,
};
use crate::{BySeat, DAY, Game, GameId, MINUTE, Millis, Outage, PlayerId, SECOND, Seat, Timestamp};

/// How long a tournament waits past its start for a second entrant.
const WAIT_FOR_ENTRANTS: Millis = 10 * MINUTE;
/// How long one with no start time waits for its organiser.
const WAIT_FOR_ORGANISER: Millis = 30 * DAY;
/// An arena lets free players gather for this long, so that they have a choice of opponents.
const PAIRING_INTERVAL: Millis = SECOND;
/// Lets a game that ended in an arena's last instant reach the log before the arena finishes.
const LAST_RESULTS: Millis = SECOND;
/// An arena stops pairing at this many games, which bounds its memory.
const MAX_ARENA_GAMES: usize = 100_000;

/// The facts from outside a tournament's stream that it needs to go on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub now: Timestamp,
    /// These never overlap.
    pub outages: &'a [Outage],
    pub is_present: &'a dyn Fn(PlayerId) -> bool,
    /// The id for a pairing's game, from the number of the pairing and of the game within it.
    pub game_id: &'a dyn Fn(usize, usize) -> GameId,
}

/// What a tournament needs to know of a game that has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedGame {
    pub id: GameId,
    /// Either of its players.
    pub player: PlayerId,
    pub result: GameResult,
    pub at: Timestamp,
}

impl FinishedGame {
    /// `None` until the game has ended.
    pub fn of(id: GameId, game: &Game) -> Option<Self> {
        let (player, result) = (game.player(Seat::First)?, GameResult::of(game)?);
        Some(Self { id, player, result, at: game.finished_at()? })
    }
}

impl Tournament {
    /// The events for a game's result. There are none if it is already scored or came too late.
    /// Whatever [`Self::credit`] gives must be folded in first.
    pub fn score(&self, game: FinishedGame, context: &Context) -> Vec<Event> {
        let is_awaited = self.game_of(game.player) == Some(game.id)
            && self.ends_at().is_none_or(|end| game.at <= end);
        let number = self.entrant(game.player).and_then(|entrant| entrant.latest);
        let Some(pairing) = number.filter(|_| is_awaited) else { return Vec::new() };
        let mut events = vec![Event::Scored { pairing, result: game.result }];
        let played = self.pairings[pairing as usize].games.len();
        if played < self.settings.games_per_pairing as usize {
            let game = (context.game_id)(pairing as usize, played);
            events.push(Event::SecondGameBegun { pairing, game });
        }
        events
    }

    /// Gives an outage back to a running arena, or to the break between two rounds.
    pub fn credit(&self, context: &Context) -> Option<Event> {
        let timer = self.timer?;
        let outages = context.outages.iter().filter(|outage| outage.from < timer);
        let millis = outages
            .map(|it| it.until.min(context.now).since(it.from.max(self.credited_until)))
            .sum();
        (millis > 0).then_some(Event::TimeCredited { millis })
    }

    /// The earliest instant at which [`Self::advance`] may give an event.
    pub fn due_at(&self) -> Option<Timestamp> {
        match (self.status, self.settings.starts_at) {
            (Status::Open, Some(start)) if self.can_pair() => Some(start),
            (Status::Open, Some(start)) => Some(start + WAIT_FOR_ENTRANTS),
            (Status::Open, None) => Some(self.created_at + WAIT_FOR_ORGANISER),
            (Status::Running, _) if self.settings.format.is_arena() => {
                self.paired_at.map(|at| at + PAIRING_INTERVAL).or(self.started_at)
            }
            (Status::Running, _) if self.unfinished > 0 => None,
            (Status::Running, _) => self.timer.or(Some(self.updated_at)),
            (Status::Finished | Status::Cancelled, _) => None,
        }
    }

    /// Whether an arena's time is up. Every game that has ended must then be scored before
    /// [`Self::advance`] finishes it.
    pub fn is_time_up(&self, now: Timestamp) -> bool {
        self.ends_at().is_some_and(|end| now >= end + LAST_RESULTS)
    }

    /// The next event that is due, if any. Fold it in and ask again. Whatever [`Self::credit`]
    /// gives must be folded in first.
    pub fn advance(&self, context: &Context) -> Option<Event> {
        self.due_at().filter(|&due| due <= context.now)?;
        if self.status == Status::Open {
            let starts = self.settings.starts_at.is_some() && self.can_pair();
            return Some(if starts { Event::Started {} } else { Event::Cancelled {} });
        }
        let is_over = self.rounds() == Some(self.round) || !self.can_pair();
        let round = match self.settings.format {
            Format::Arena { .. } => return self.advance_arena(context),
            _ if is_over => None,
            Format::Swiss { .. } => swiss::pair(self),
            Format::RoundRobin => Some(round_robin::pair(self)),
        };
        Some(round.map_or(Event::Finished {}, |round| self.paired(round, context)))
    }

    fn advance_arena(&self, context: &Context) -> Option<Event> {
        let room = MAX_ARENA_GAMES.saturating_sub(self.pairings.len());
        if self.is_time_up(context.now) || (room == 0 && self.unfinished == 0) {
            return Some(Event::Finished {});
        }
        self.ends_at().filter(|&end| context.now < end)?;
        let mut round = arena::pair(self, context);
        round.boards.truncate(room);
        (!round.boards.is_empty()).then(|| self.paired(round, context))
    }

    fn paired(&self, Round { boards, byes }: Round, context: &Context) -> Event {
        let game = |(players, pairing)| NewGame {
            id: (context.game_id)(pairing, 0),
            players: BySeat(players),
        };
        Event::Paired {
            games: boards.into_iter().zip(self.pairings.len()..).map(game).collect(),
            byes,
        }
    }

    /// The games to create for an event that has been folded in.
    pub fn games_begun_by(&self, event: &Event) -> Vec<NewGame> {
        match *event {
            Event::Paired { ref games, .. } => games.clone(),
            Event::SecondGameBegun { pairing, game } => {
                let pairing = &self.pairings[pairing as usize];
                let swapped = pairing.second.map(|second| BySeat([second, pairing.first]));
                swapped.map(|players| NewGame { id: game, players }).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
