//! Two entrants who meet, their games, and the points that those give.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use serde::{Deserialize, Serialize};

use crate::{Game, GameId, OutcomeReason, PlayerId, Seat};

/// Counted in quarters, so that the product of two scores is exact too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub(super) u32);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const DRAW: Self = Self(2);
    pub const WIN: Self = Self(4);

    pub(super) const fn whole(count: u32) -> Self {
        Self(count * Self::WIN.0)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.0) / Self::from(Points::WIN.0)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Points {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 / Self::WIN.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

/// How a game ended, by that game's seats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    Won(Seat),
    Drawn,
    /// The other player made no first move in time.
    WonByForfeit(Seat),
    NeitherShowed,
}

impl GameResult {
    /// `None` until the game has ended.
    pub fn of(game: &Game) -> Option<Self> {
        let outcome = game.outcome()?;
        let stayed_away =
            outcome.reason == OutcomeReason::Abandonment && !game.board().is_under_way();
        Some(match outcome.winner {
            Some(seat) if stayed_away => Self::WonByForfeit(seat),
            Some(seat) => Self::Won(seat),
            None if outcome.is_aborted() => Self::NeitherShowed,
            None => Self::Drawn,
        })
    }

    pub fn points(self, seat: Seat) -> Points {
        match self {
            Self::Won(winner) | Self::WonByForfeit(winner) if winner == seat => Points::WIN,
            Self::Drawn => Points::DRAW,
            Self::Won(_) | Self::WonByForfeit(_) | Self::NeitherShowed => Points::ZERO,
        }
    }

    pub const fn is_forfeit(self) -> bool {
        matches!(self, Self::WonByForfeit(_) | Self::NeitherShowed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pairing {
    /// From 1. `None` in an arena.
    pub round: Option<i32>,
    /// Has the first seat in the first game.
    pub first: PlayerId,
    /// `None` for a bye.
    pub second: Option<PlayerId>,
    /// Those begun so far.
    pub games: Vec<PairedGame>,
    pub(super) bye_points: Points,
    /// The number of the pairing that `first` and `second` each had before this one. These links
    /// give an entrant's history without a search through a long arena.
    pub(super) previous: [Option<u32>; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PairedGame {
    pub id: GameId,
    /// Who has the first seat.
    pub first: PlayerId,
    /// `None` while it is played, and for good if it outlasts the tournament.
    pub result: Option<GameResult>,
}

impl PairedGame {
    /// Where one of its two players sits.
    pub fn seat_of(&self, player: PlayerId) -> Seat {
        if player == self.first { Seat::First } else { Seat::Second }
    }

    pub fn points(&self, player: PlayerId) -> Option<Points> {
        Some(self.result?.points(self.seat_of(player)))
    }
}

impl Pairing {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// `None` for a bye.
    pub fn opponent_of(&self, player: PlayerId) -> Option<PlayerId> {
        self.players().find(|&other| other != player)
    }

    /// What it has given one of its players so far.
    pub fn points(&self, player: PlayerId) -> Points {
        self.bye_points + self.games.iter().filter_map(|game| game.points(player)).sum()
    }

    pub fn has_forfeit(&self) -> bool {
        self.games.iter().any(|game| game.result.is_some_and(GameResult::is_forfeit))
    }

    /// The game that has no result yet.
    pub fn unscored_game(&self) -> Option<GameId> {
        self.games.last().filter(|game| game.result.is_none()).map(|game| game.id)
    }
}
