//! Ratings and leaderboards.

use async_graphql::{ComplexObject, Context, Object, SimpleObject};
use domain::{GameId, PlayerId};

use super::accounts::{Player, PlayerPayload};
use super::caller::ContextExt;
use super::fault::Result;
use super::games::Preset;
use super::loaders::{each, loader};
use super::paging::{connections, page};
use super::payloads::Payload;
use super::scalars::DateTime;
use super::statistics::{Record, RecordOf};
use crate::ratings;
use crate::ratings::{rating, standing};
use crate::statistics::Scope;

#[derive(Default)]
pub struct RatingQueries;

#[Object]
impl RatingQueries {
    /// Everyone who has finished a rated game of a preset, highest rating first. Provisional ratings
    /// come after all the others.
    async fn leaderboard(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Each preset is rated apart.")] preset: Preset,
        #[graphql(desc = "The bots' leaderboard, in place of the people's.", default = false)]
        bots: bool,
        #[graphql(desc = "How many. 20 by default, and at most 100.")] first: Option<i32>,
        #[graphql(desc = "The `endCursor` of the page before.")] after: Option<String>,
    ) -> Result<StandingConnection> {
        Ok(ctx
            .app()
            .ratings
            .leaderboard(preset.into(), bots, page(ctx, first, after)?)
            .await?
            .into())
    }
}

#[derive(Default)]
pub struct RatingMutations;

#[Object]
impl RatingMutations {
    /// Makes the viewer's account a bot's, for good. It must not have played a rated game.
    async fn become_bot(&self, ctx: &Context<'_>) -> Result<PlayerPayload> {
        PlayerPayload::of(ctx.app().ratings.become_bot(ctx.player()?).await, PlayerPayload::new)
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

impl From<Option<standing::Model>> for Rating {
    fn from(standing: Option<standing::Model>) -> Self {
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

impl From<rating::Model> for RatingPoint {
    fn from(entry: rating::Model) -> Self {
        Self { at: entry.at.into(), value: entry.value, deviation: entry.deviation }
    }
}

/// A line of a leaderboard.
#[derive(SimpleObject)]
#[graphql(complex)]
pub struct Standing {
    /// Whose line it is.
    player: Player,
    /// Their rating in the leaderboard's preset.
    rating: Rating,
    #[graphql(skip)]
    record_key: RecordOf,
}

#[ComplexObject]
impl Standing {
    /// How their rated games of that preset ended. Private games are left out.
    async fn record(&self, ctx: &Context<'_>) -> Result<Record> {
        Ok(ctx.loaders().load(self.record_key.clone()).await?.unwrap_or_default().into())
    }
}

impl From<standing::Model> for Standing {
    fn from(standing: standing::Model) -> Self {
        let player = PlayerId::from_bits(standing.player_id);
        let scope = domain::Preset::from_slug(&standing.preset).map_or(Scope::All, Scope::Rated);
        Self {
            player: player.into(),
            rating: Some(standing).into(),
            record_key: RecordOf(player, scope),
        }
    }
}

connections! {
    /// A page of a leaderboard.
    StandingConnection of Standing;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StandingOf(pub PlayerId, pub domain::Preset);

loader!(StandingOf => standing::Model, |app, keys| {
    let standings = app.ratings.table.standings(&each(keys, |key| key.0)).await?.into_iter();
    let key = |row: &standing::Model| Some(StandingOf(PlayerId::from_bits(row.player_id), domain::Preset::from_slug(&row.preset)?));
    standings.filter_map(|row| Some((key(&row)?, ratings::aged(row, app.platform.now())))).collect()
});

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RatingAfter(pub GameId, pub PlayerId);

loader!(RatingAfter => rating::Model, |app, keys| {
    let entries = app.ratings.table.ratings_of_games(&each(keys, |key| key.0)).await?.into_iter();
    entries.map(|row| (RatingAfter(GameId::from_bits(row.game_id), PlayerId::from_bits(row.player_id)), row)).collect()
});
