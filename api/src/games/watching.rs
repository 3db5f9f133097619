//! Delivers every event of a game to a watcher, once and in order.

use std::sync::Arc;

use async_stream::try_stream;
use domain::{Game, GameId, PlayerId, Refusal, Timestamp, Version, reasons};
use futures_util::Stream;

use super::feeds::News;
use super::{Moment, Passage};
use crate::app::App;
use crate::error::Result;
use crate::limits;
use crate::store::{Entry, Head, Span};

const SHORT_PAGE: i32 = 50;

/// The last event that a watcher has. Its time is unknown if it came by an earlier subscription.
#[derive(Clone, Copy)]
struct Seen {
    version: Version,
    at: Option<Timestamp>,
}

impl Seen {
    fn may_be(self, head: Head) -> bool {
        self.version == head.version && self.at.is_none_or(|at| at == head.at)
    }
}

impl App {
    /// The events after version `after`: stored ones, then live ones. It ends in a refusal if the
    /// database goes back to before an event that the watcher has.
    pub async fn watch(
        self: Arc<Self>,
        id: GameId,
        after: Version,
        viewer: Option<PlayerId>,
    ) -> Result<impl Stream<Item = Result<Moment>> + use<>> {
        // Subscribe before reading the log, or an event committed in between is never seen.
        let mut live = self.feeds.listen(id);
        let game = Box::pin(self.game_to_watch(id, after, viewer)).await?;
        reasons::VERSION_UNKNOWN
            .unless_in(after, Version::NONE..=game.version())
            .map_err(|refusal| refusal.within("afterVersion"))?;
        let seat_in_audience = self.roster.attend(id, viewer);
        let is_seated = move |game: &Game| viewer.is_some_and(|it| game.seat_of(it).is_some());
        if is_seated(&game) {
            live.move_to_front();
        }
        let mut seen =
            Seen { version: after, at: (after == game.version()).then(|| game.updated_at()) };
        let (mut head, mut is_in_doubt) = (game.version(), false);
        Ok(try_stream! {
            let _attending = seat_in_audience;
            loop {
                // A watcher that is not being read holds its page, so few may have a long one.
                let is_far_behind = head.0 - seen.version.0 > SHORT_PAGE;
                let long_page = is_far_behind.then(|| self.intake.long_page()).flatten();
                let passage = if seen.version < head || std::mem::take(&mut is_in_doubt) {
                    let size = if long_page.is_some() { limits::EVENT_PAGE } else { SHORT_PAGE };
                    let entries = Box::pin(self.read_after(id, seen, size)).await?;
                    if entries.len() < size as usize {
                        head = Version::NONE;
                    }
                    Passage::stored(id, entries)
                } else {
                    // A watcher too slow for its queue misses some news, and the next shows the gap.
                    match live.next().await {
                        Some(News::Step(version, passage)) if version == seen.version.next() => {
                            if passage.folded_game().is_some_and(is_seated) {
                                live.move_to_front();
                            }
                            passage
                        }
                        Some(News::Step(version, _)) => { head = version; continue }
                        Some(News::Head(Some(newest))) if seen.may_be(newest) => continue,
                        Some(News::Head(Some(newest))) => { (head, is_in_doubt) = (newest.version, true); continue }
                        Some(News::Head(None)) | None => { is_in_doubt = true; continue }
                    }
                };
                for moment in passage.moments(viewer) {
                    seen = Seen { version: moment.recorded.version, at: Some(moment.recorded.at) };
                    yield moment;
                }
            }
        })
    }

    /// Up to `count` events after the last one seen, which is read too, to check that it stands.
    async fn read_after(&self, game: GameId, seen: Seen, count: i32) -> Result<Vec<Entry>> {
        let after = Version::NONE.max(Version(seen.version.0 - 1));
        let span = Span { game, after, until: Version(seen.version.0 + count) };
        let mut entries = self.intake.in_turn(self.store.read_span(span)).await?;
        if seen.version == Version::NONE {
            return Ok(entries);
        }
        if entries.first().is_some_and(|first| seen.may_be(Head::at(&first.recorded))) {
            return Ok(entries.split_off(1));
        }
        Err(Refusal::from(reasons::VERSION_UNKNOWN)
            .with("value", seen.version)
            .with("min", 0)
            .with("max", after)
            .into())
    }

    /// A node with no peers has folded every event itself, so it need not read the log. Should one
    /// have just started, the poll of watched games brings its events.
    async fn game_to_watch(
        &self,
        id: GameId,
        after: Version,
        viewer: Option<PlayerId>,
    ) -> Result<Arc<Game>> {
        let is_enough = |game: &Game| after <= game.version() && game.is_visible_to(viewer);
        let table = match self.tables.get(id) {
            Some(table) if !self.cluster.has_peers() && is_enough(&table.game()) => table,
            _ => self.intake.in_turn(self.fresh_table(id)).await?.ok_or(reasons::GAME_NOT_FOUND)?,
        };
        Box::pin(self.settle_clock(&table)).await?;
        Ok(Some(table.game())
            .filter(|it| it.is_visible_to(viewer))
            .ok_or(reasons::GAME_NOT_FOUND)?)
    }

    /// Catches up with the games that are watched here, in case a hint from another node was lost.
    pub async fn poll_watched_games(&self) -> Result<()> {
        self.games(&self.feeds.ids()).await.map(drop)
    }

    /// Catches up with those of these games that are watched here and have got ahead.
    pub async fn follow_hints(&self, heads: impl Iterator<Item = (GameId, Version)>) -> Result<()> {
        let is_news = |&(id, head): &(GameId, Version)| {
            self.feeds.has(id)
                && self.tables.get(id).is_none_or(|table| table.game().version() < head)
        };
        self.games(&heads.filter(is_news).map(|(id, _)| id).collect::<Vec<_>>()).await.map(drop)
    }
}
