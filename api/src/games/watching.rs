//! Delivers every event of a game to a watcher, once and in order.

use std::sync::Arc;

use async_stream::try_stream;
use domain::{GameId, PlayerId, Version, reasons};
use futures_util::Stream;

use super::{Moment, News, Passage};
use crate::app::App;
use crate::error::Result;
use crate::limits;
use crate::store::Span;

impl App {
    /// The events after version `after`: stored ones, then live ones.
    pub async fn watch(
        self: Arc<Self>,
        id: GameId,
        after: Version,
        viewer: Option<PlayerId>,
    ) -> Result<impl Stream<Item = Result<Moment>> + use<>> {
        // Subscribe before reading the log, or an event committed in between is never seen.
        let mut live = self.bus.games.listen(id);
        let game = self.game(id, viewer).await?.ok_or(reasons::GAME_NOT_FOUND)?.game;
        reasons::VERSION_UNKNOWN
            .unless_in(after, Version::NONE..=game.version())
            .map_err(|refusal| refusal.within("afterVersion"))?;
        let seat_in_audience = self.roster.attend(id, viewer);
        let (mut seen, mut head) = (after, game.version());
        Ok(try_stream! {
            let _attending = seat_in_audience;
            loop {
                let passage = if seen < head {
                    let until = head.min(Version(seen.0 + limits::EVENT_PAGE));
                    let entries = self.store.read_span(Span { game: id, after: seen, until }).await?;
                    seen = until;
                    Passage::stored(id, entries)
                } else {
                    // A watcher too slow for its queue misses some news, and the next shows the gap.
                    match live.next().await {
                        Some(News::Step(event, game)) if event.version == seen.next() => {
                            seen = event.version;
                            Passage::live(id, event, game)
                        }
                        Some(News::Step(event, _)) => { head = event.version; continue }
                        Some(News::Head(version)) => { head = version; continue }
                        None => continue,
                    }
                };
                for moment in passage.moments(viewer) {
                    yield moment;
                }
            }
        })
    }

    /// Catches up with the games that are watched here, in case a hint from another node was lost.
    pub async fn poll_watched_games(&self) -> Result<()> {
        self.games(&self.bus.games.keys()).await.map(drop)
    }

    /// Catches up with those of these games that are watched here and have got ahead.
    pub async fn follow_hints(&self, heads: impl Iterator<Item = (GameId, Version)>) -> Result<()> {
        let is_news = |&(id, head): &(GameId, Version)| {
            self.bus.games.has(&id)
                && self.tables.get(id).is_none_or(|table| table.game().version() < head)
        };
        self.games(&heads.filter(is_news).map(|(id, _)| id).collect::<Vec<_>>()).await.map(drop)
    }
}
