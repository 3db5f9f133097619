//! Watching a game: its events, its spectators, and which of its players have dropped out.

use std::sync::Arc;

use async_stream::try_stream;
use domain::{Absence, BySeat, Context, Game, GameId, PlayerId, Seat, Timestamp, Version, reasons};
use futures_util::Stream;

use super::{GameView, Games, ViewedEvent};
use crate::platform::error::{Error, Result};
use crate::platform::jobs::SECOND;
use crate::presence::arrivals;

#[derive(Clone, PartialEq)]
pub struct Audience {
    pub spectators: usize,
    pub absences: Vec<Absence>,
}

impl Games {
    /// The events after version `after`: stored ones, then live ones, each once and in order.
    pub async fn watch(
        &self,
        id: GameId,
        after: Version,
        viewer: Option<PlayerId>,
    ) -> Result<impl Stream<Item = Result<ViewedEvent>> + use<>> {
        let following = Box::pin(self.log.follow(id, after, |game| game.is_visible_to(viewer)));
        let (mut follower, stream) = following.await?.ok_or(reasons::GAME_NOT_FOUND)?;
        Box::pin(self.credit_outages(&stream)).await?;
        let is_seated = move |game: &Game| viewer.is_some_and(|it| game.seat_of(it).is_some());
        if is_seated(&stream.state()) {
            follower.prioritize();
        }
        let in_audience = self.cluster.roster.attend(id, viewer);
        viewer.inspect(|&player| arrivals::announce(&self.platform.bus, id, player));
        Ok(try_stream! {
            let _in_audience = in_audience;
            loop {
                let batch = follower.next().await?;
                if batch.last_state().is_some_and(is_seated) {
                    follower.prioritize();
                }
                for event in ViewedEvent::all(batch, viewer) {
                    yield event;
                }
            }
        })
    }

    /// The game now, and again whenever it has changed.
    pub async fn watch_game(
        self: Arc<Self>,
        id: GameId,
        viewer: Option<PlayerId>,
    ) -> Result<impl Stream<Item = Result<GameView>>> {
        let first = self.game(id, viewer).await?.ok_or(reasons::GAME_NOT_FOUND)?;
        let mut sent = first.game.version();
        let events = self.watch(id, sent, viewer).await?;
        Ok(try_stream! {
            yield first;
            for await event in events {
                let version = event?.recorded.version;
                if version > sent {
                    let view = match self.cached_game(id, viewer).await? {
                        Some(view) if view.game.version() >= version => Some(view),
                        _ => self.game(id, viewer).await?,
                    };
                    let view = view.ok_or(Error::from(reasons::GAME_NOT_FOUND))?;
                    sent = view.game.version();
                    yield view;
                }
            }
        })
    }

    /// The audience now, and again whenever it changes. It reads only this node's memory.
    pub fn watch_audience(
        self: Arc<Self>,
        id: GameId,
        viewer: Option<PlayerId>,
    ) -> impl Stream<Item = Result<Audience>> {
        try_stream! {
            let _keeps_cache_current = self.log.listen(id);
            let mut sent = None;
            loop {
                let audience = self.audience(id, viewer).await?;
                if sent.replace(audience.clone()).as_ref() != Some(&audience) {
                    yield audience;
                }
                tokio::time::sleep(SECOND).await;
            }
        }
    }

    async fn audience(&self, id: GameId, viewer: Option<PlayerId>) -> Result<Audience> {
        let game = self.cached_game(id, viewer).await?.ok_or(reasons::GAME_NOT_FOUND)?.game;
        let (outages, gone_since) = (self.cluster.outages().await?, self.gone_since(&game));
        let context = Context { outages: &outages, gone_since, ..Context::at(self.platform.now()) };
        let absences = Seat::BOTH.into_iter().filter_map(|seat| game.absence(seat, &context));
        Ok(Audience {
            spectators: self.cluster.roster.spectators(id, &game),
            absences: absences.collect(),
        })
    }

    pub(super) fn gone_since(&self, game: &Game) -> BySeat<Option<Timestamp>> {
        BySeat(Seat::BOTH.map(|seat| self.cluster.roster.gone_since(game.player(seat)?)))
    }
}
