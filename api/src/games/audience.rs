//! Who is at a game, and which of its players have dropped out.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::{Absence, BySeat, Context, Game, GameId, PlayerId, Seat, Timestamp, reasons};
use futures_util::Stream;

use crate::app::App;
use crate::error::Result;

const POLL: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq)]
pub struct Audience {
    pub spectators: usize,
    pub absences: Vec<Absence>,
}

impl App {
    /// The audience now, and again whenever it changes. It reads only this node's memory.
    pub fn watch_audience(
        self: Arc<Self>,
        id: GameId,
        viewer: Option<PlayerId>,
    ) -> impl Stream<Item = Result<Audience>> {
        try_stream! {
            // Listening keeps the cached game in step with the other nodes.
            let _listener = self.feeds.listen(id);
            let mut told = None;
            loop {
                let audience = self.audience(id, viewer).await?;
                if told.replace(audience.clone()).as_ref() != Some(&audience) {
                    yield audience;
                }
                tokio::time::sleep(POLL).await;
            }
        }
    }

    async fn audience(&self, id: GameId, viewer: Option<PlayerId>) -> Result<Audience> {
        let game = self.cached_game(id, viewer).await?.ok_or(reasons::GAME_NOT_FOUND)?.game;
        let outages = self.outages().await?;
        let context = Context {
            outages: &outages,
            gone_since: self.gone_since(&game),
            ..Context::at(self.now())
        };
        Ok(Audience {
            spectators: self.roster.spectators(id, &game),
            absences: Seat::BOTH
                .into_iter()
                .filter_map(|seat| game.absence(seat, &context))
                .collect(),
        })
    }

    pub(super) fn gone_since(&self, game: &Game) -> BySeat<Option<Timestamp>> {
        BySeat(Seat::BOTH.map(|seat| self.roster.gone_since(game.player(seat)?)))
    }
}
