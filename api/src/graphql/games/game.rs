//! A game.

use std::sync::Arc;

use async_graphql::{Context, ID, Object};
use domain::{GameId, PlayerId, Version};

use super::{
    Board, Clock, GameEvent, GameStatus, Offer, Outcome, Preset, Rules, Seat, TimeControl,
    Visibility,
};
use crate::eventlog::{EventBatch, Span};
use crate::games::{GameView, ViewedEvent};
use crate::graphql::accounts::Player;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::list::List;
use crate::graphql::loaders::{each, loader};

use crate::graphql::ratings::RatingAfter;
use crate::graphql::scalars::DateTime;
use crate::graphql::tournaments::Tournament;
use crate::platform::error::Error;
use crate::platform::limits;
use crate::platform::paging::page_size;
use crate::ratings::rating;

pub struct Game(GameView);

impl From<GameView> for Game {
    fn from(view: GameView) -> Self {
        Self(view)
    }
}

impl Game {
    /// A game that another object refers to.
    pub async fn load(ctx: &Context<'_>, id: domain::GameId) -> Option<Result<Self>> {
        let view = ctx.loaders().load(GameFor(id, ctx.viewer())).await.transpose()?;
        Some(view.map(Self).map_err(Into::into))
    }

    fn settings(&self) -> &domain::Settings {
        self.0.game.settings()
    }

    fn seat_of_viewer(&self) -> Option<domain::Seat> {
        self.0.game.seat_of(self.0.viewer?)
    }

    async fn rating_entry(&self, ctx: &Context<'_>, seat: Seat) -> Option<Result<rating::Model>> {
        self.0.game.outcome().filter(|_| self.settings().rated)?;
        let key = RatingAfter(self.0.id, self.0.game.player(seat.into())?);
        Some(ctx.loaders().load(key).await.transpose()?.map_err(Into::into))
    }

    async fn read(
        &self,
        ctx: &Context<'_>,
        span: Span<GameId>,
    ) -> Result<Arc<EventBatch<domain::Game>>, Error> {
        if span.after == Version::NONE {
            ctx.spend(self.settings().rules.stored_cells() / 10)?;
        }
        ctx.loaders()
            .load(span)
            .await?
            .ok_or(Error::Unavailable("a span of the log was not read"))?
    }
}

/// A game as the viewer may see it, at one version.
#[Object]
impl Game {
    /// Its page is `/game/ID`.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The creator's choice, or a random readable one.
    async fn name(&self) -> &str {
        &self.settings().name
    }

    /// Null under custom rules.
    async fn preset(&self) -> Option<Preset> {
        self.settings().preset.map(Into::into)
    }

    /// The rules in full, under a preset too.
    async fn rules(&self) -> Rules {
        (&self.settings().rules).into()
    }

    /// Whether it waits for a player, is being played, or has ended.
    async fn status(&self) -> GameStatus {
        self.0.game.status().into()
    }

    /// The version of the newest event. Versions run 1, 2, 3 and so on.
    async fn version(&self) -> i32 {
        self.0.game.version().0
    }

    /// Null while the seat is free.
    async fn first_player(&self) -> Option<Player> {
        self.0.game.player(domain::Seat::First).map(Into::into)
    }

    /// Null while the seat is free, and on a marking board.
    async fn second_player(&self) -> Option<Player> {
        self.0.game.player(domain::Seat::Second).map(Into::into)
    }

    /// Null for a spectator.
    async fn viewer_seat(&self) -> Option<Seat> {
        self.seat_of_viewer().map(Into::into)
    }

    /// Null when it is nobody's turn in particular.
    async fn turn(&self) -> Option<Seat> {
        self.0.game.turn().map(Into::into)
    }

    /// Whether the game waits for the viewer's move or fleet.
    async fn is_viewers_turn(&self) -> bool {
        self.seat_of_viewer().is_some_and(|seat| self.0.game.awaits(seat))
    }

    /// Pieces, fleets, shots and marks, less the moves that were taken back.
    async fn move_count(&self) -> u32 {
        self.0.game.move_count()
    }

    /// The board now, or as it stood after an earlier event.
    async fn board(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "From 1 to `version`. The newest when left out.")] at_version: Option<i32>,
    ) -> Result<Board> {
        let Some(version) = at_version.map(Version).filter(|&it| it != self.0.game.version())
        else {
            return Ok(self.0.game.board().into());
        };
        let span = self.0.span_until(version)?;
        ctx.spend(version.0 as usize / 10)?;
        let past = match span.is_one_page() {
            true => self.0.after(&*self.read(ctx, span).await?)?,
            false => self.0.at_version(&ctx.app().games, version).await?,
        };
        Ok(past.game.board().into())
    }

    /// Null until the game has ended.
    async fn outcome(&self) -> Option<Outcome> {
        self.0.game.outcome().map(Into::into)
    }

    /// A page of the log, oldest first. There is more while the last version is below `version`.
    async fn events(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The last version already seen.", default = 0)] after_version: i32,
        #[graphql(desc = "How many. At most 1,000, which is the default.")] first: Option<i32>,
    ) -> Result<List<GameEvent>> {
        let count = page_size(first.unwrap_or(limits::EVENT_PAGE), limits::EVENT_PAGE)?;
        let span = self.0.span(Version(after_version), count)?;
        ctx.spend((span.until.0 - span.after.0) as usize)?;
        Ok(ViewedEvent::all(self.read(ctx, span).await?, self.0.viewer).map(Into::into).collect())
    }

    /// For Rust clients: JSON with which `Game::resumed` skips a long log. Only a marking board has one.
    async fn snapshot(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        ctx.spend((self.0.game.move_count() as usize / 10).min(limits::REPLY_ITEMS / 4))?;
        Ok(self.0.game.snapshot())
    }

    /// The time of the first event.
    async fn created_at(&self) -> DateTime {
        DateTime(self.0.game.created_at())
    }

    /// Null until the game has ended.
    async fn finished_at(&self) -> Option<DateTime> {
        self.0.game.finished_at().map(DateTime)
    }

    /// When time ends the game if nobody acts: a clock, a first move or a long silence. Null when nothing runs out.
    async fn deadline(&self) -> Option<DateTime> {
        self.0.game.deadline().map(DateTime)
    }

    /// Null without a clock.
    async fn time_control(&self) -> Option<TimeControl> {
        self.settings().time_control.map(Into::into)
    }

    /// Clocks run once each player has made a move.
    async fn clock(&self, ctx: &Context<'_>) -> Option<Clock> {
        self.0.game.clock().map(|clock| Clock::new(*clock, ctx.app().platform.now()))
    }

    /// Whether the result moves the players' ratings.
    async fn rated(&self) -> bool {
        self.settings().rated
    }

    /// How far the result moved a player's rating. Null until a rated game has a result.
    async fn rating_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose rating.")] seat: Seat,
    ) -> Option<Result<f64>> {
        Some(self.rating_entry(ctx, seat).await?.map(|entry| entry.change))
    }

    /// A player's rating right after this game. Null until a rated game has a result.
    async fn rating_after(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose rating.")] seat: Seat,
    ) -> Option<Result<f64>> {
        Some(self.rating_entry(ctx, seat).await?.map(|entry| entry.value))
    }

    /// Whether a player may ask to take a move back.
    async fn allow_takebacks(&self) -> bool {
        self.settings().allow_takebacks
    }

    /// Who can find and see it.
    async fn visibility(&self) -> Visibility {
        self.settings().visibility.into()
    }

    /// The only player who may take the free seat. Null when anyone may.
    async fn invited(&self) -> Option<Player> {
        self.settings().invited.map(Into::into)
    }

    /// Oldest first.
    async fn open_offers(&self) -> Vec<Offer> {
        self.0.game.open_offers().iter().map(|&offer| offer.into()).collect()
    }

    /// The game that an agreed rematch created, with the seats swapped.
    async fn rematch(&self, ctx: &Context<'_>) -> Option<Result<Game>> {
        Self::load(ctx, self.0.game.rematch()?).await
    }

    /// The tournament that paired it.
    async fn tournament(&self, ctx: &Context<'_>) -> Option<Result<Tournament>> {
        Tournament::load(ctx, self.settings().tournament?).await
    }

    /// The round of that tournament. Null in an arena.
    async fn tournament_round(&self, ctx: &Context<'_>) -> Option<Result<i32>> {
        let player = self.0.game.player(domain::Seat::First)?;
        let round = |Tournament(it)| {
            let mut history = it.state.history(player);
            history.find(|pairing| pairing.games.iter().any(|game| game.id == self.0.id))?.round
        };
        Tournament::load(ctx, self.settings().tournament?).await?.map(round).transpose()
    }

    /// A player's present rank in that tournament.
    async fn tournament_rank(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose rank.")] seat: Seat,
    ) -> Option<Result<u32>> {
        let player = self.0.game.player(seat.into())?;
        let tournament = Tournament::load(ctx, self.settings().tournament?).await?;
        tournament.map(|it| it.rank_of(ctx, player)).transpose()
    }

    /// How many follow its events without a seat, on all nodes.
    async fn spectator_count(&self, ctx: &Context<'_>) -> usize {
        ctx.app().cluster.roster.spectators(self.0.id, &self.0.game)
    }
}

loader!(Span<GameId> => Result<Arc<EventBatch<domain::Game>>, Error>, |app, spans| {
    let streams = spans.iter().zip(app.games.log.read_spans(spans).await?);
    streams.map(|(span, stream)| (*span, stream.map(|entries| EventBatch::stored(span.id, entries)))).collect()
});

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GameFor(pub GameId, pub Option<PlayerId>);

loader!(GameFor => GameView, |app, keys| {
    let folds = app.games.games(each(keys, |key| key.0)).await?;
    keys.iter().filter_map(|key| Some((key.clone(), folds.view(key.0, key.1)?))).collect()
});
