//! Clocks, offers, ratings, points and seeks.

use async_graphql::{ComplexObject, Context, Object, SimpleObject};
use domain::{GameId, Timestamp};

use super::{DateTime, Game, OfferKind, Player, Preset, Seat};
use crate::competition::{Wish, points, ratings};
use crate::graphql::fault::Result;
use crate::store::{self, entities};

/// The time that each player gets.
#[derive(SimpleObject)]
pub struct TimeControl {
    /// On each clock at the start.
    initial_seconds: i32,
    /// Added after each move.
    increment_seconds: i32,
}

impl From<domain::TimeControl> for TimeControl {
    fn from(control: domain::TimeControl) -> Self {
        Self {
            initial_seconds: control.initial_seconds(),
            increment_seconds: control.increment_seconds(),
        }
    }
}

pub struct Clock {
    clock: domain::Clock,
    now: Timestamp,
}

impl Clock {
    pub const fn new(clock: domain::Clock, now: Timestamp) -> Self {
        Self { clock, now }
    }
}

/// Both players' time, as the server keeps it.
#[Object]
impl Clock {
    /// What a player has left at the time of this reply.
    async fn remaining_ms(&self, #[graphql(desc = "Whose time.")] seat: Seat) -> i64 {
        self.clock.remaining(seat.into(), self.now)
    }

    /// Whose time is running out. Null before both have moved, and after the end.
    async fn running(&self) -> Option<Seat> {
        self.clock.running().map(Into::into)
    }
}

/// A proposal to the opponent.
#[derive(SimpleObject)]
pub struct Offer {
    /// What is proposed.
    kind: OfferKind,
    /// Who made it.
    seat: Seat,
    /// The version of the event that made it.
    version: i32,
}

impl From<domain::Offer> for Offer {
    fn from(offer: domain::Offer) -> Self {
        Self { kind: offer.kind.into(), seat: offer.seat.into(), version: offer.version.0 }
    }
}

/// Glicko-2.
#[derive(SimpleObject)]
pub struct Rating {
    /// Starts at 1500.
    value: f64,
    /// How uncertain the value is. Starts at 500, and grows again while the player is away.
    deviation: f64,
    /// The rated games that it rests on.
    games_played: i32,
    /// Whether the deviation is 110 or more.
    is_provisional: bool,
}

impl From<Option<entities::standing::Model>> for Rating {
    fn from(standing: Option<entities::standing::Model>) -> Self {
        let start = (ratings::START.rating, ratings::START.deviation, 0);
        let (value, deviation, games_played) =
            standing.map_or(start, |it| (it.value, it.deviation, it.games_played));
        Self { value, deviation, games_played, is_provisional: deviation >= ratings::PROVISIONAL }
    }
}

/// A rating as one game left it.
#[derive(SimpleObject)]
pub struct RatingPoint {
    /// When the game ended.
    at: DateTime,
    /// The rating after it.
    value: f64,
    /// The deviation after it.
    deviation: f64,
}

impl From<entities::rating::Model> for RatingPoint {
    fn from(entry: entities::rating::Model) -> Self {
        Self { at: entry.at.into(), value: entry.value, deviation: entry.deviation }
    }
}

/// A line of a leaderboard.
#[derive(SimpleObject)]
pub struct Standing {
    /// Whose line it is.
    player: Player,
    /// Their rating in the leaderboard's preset.
    rating: Rating,
}

impl From<entities::standing::Model> for Standing {
    fn from(standing: entities::standing::Model) -> Self {
        Self { player: Player::from_bits(standing.player_id), rating: Some(standing).into() }
    }
}

/// How a player's games ended.
#[derive(SimpleObject)]
pub struct Record {
    /// Games won.
    wins: i64,
    /// Games drawn.
    draws: i64,
    /// Games lost.
    losses: i64,
}

impl From<store::Record> for Record {
    fn from(store::Record { wins, draws, losses }: store::Record) -> Self {
        Self { wins, draws, losses }
    }
}

/// Points and levels, which only ever go up, and the rule that gives them.
#[derive(SimpleObject)]
pub struct Progress {
    /// The sum over the games of the player's record.
    points: i64,
    /// From 1.
    level: i64,
    /// The points at which this level began.
    level_starts_at: i64,
    /// The points at which the next level begins.
    next_level_at: i64,
    /// What a win earns.
    points_for_win: i64,
    /// What a draw earns.
    points_for_draw: i64,
    /// What a loss earns.
    points_for_loss: i64,
    /// Level 2 takes this many points, and each later level this many more than the one before.
    level_step: i64,
}

impl From<store::Record> for Progress {
    fn from(record: store::Record) -> Self {
        let points = points::points(record);
        let level = points::level(points);
        Self {
            points,
            level,
            level_starts_at: points::threshold(level),
            next_level_at: points::threshold(level + 1),
            points_for_win: points::FOR_WIN,
            points_for_draw: points::FOR_DRAW,
            points_for_loss: points::FOR_LOSS,
            level_step: points::LEVEL_STEP,
        }
    }
}

/// A place in the queue for quick pairing. It lapses 15 seconds after its player was last
/// connected or made a request.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct Seek {
    /// The game wanted.
    preset: Preset,
    /// Null for no clock.
    time_control: Option<TimeControl>,
    /// Whether the game will be rated.
    rated: bool,
    /// The window of ratings starts 100 to either side, and widens by 25 each second from then.
    created_at: DateTime,
    #[graphql(skip)]
    game: Option<GameId>,
}

impl Seek {
    pub fn new(seek: entities::seek::Model) -> Option<Self> {
        let Wish { preset, time_control, rated } = Wish::of(&seek)?;
        Some(Self {
            preset: preset.into(),
            time_control: time_control.map(Into::into),
            rated,
            created_at: seek.created_at.into(),
            game: seek.game_id.map(GameId::from_bits),
        })
    }
}

#[ComplexObject]
impl Seek {
    /// The game that pairing began. Null while still waiting. A paired seek stays for a minute.
    async fn game(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Game::load(ctx, self.game?).await
    }
}
