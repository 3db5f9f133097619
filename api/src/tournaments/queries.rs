//! Reads and follows tournaments.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::tournament::{Attendance, Standings};
use domain::{PlayerId, TournamentId, reasons};
use futures_util::Stream;

use super::{Snapshot, TournamentFilter, Tournaments, tables};
use crate::platform::error::{Error, Result};
use crate::platform::paging::{Page, PageRequest};

/// A watcher's updates are at least this far apart, and a millisecond more for each entrant. A
/// large field changes all the time, and has as many watchers.
const PAUSE: Duration = Duration::from_millis(150);

impl Tournaments {
    /// As it is in the log now.
    pub async fn tournament(&self, id: TournamentId) -> Result<Option<Snapshot>> {
        Ok(self.log.open_fresh(id).await?.map(|stream| Snapshot { id, state: stream.state() }))
    }

    /// With one query. An unreadable one is left out.
    pub async fn tournaments(&self, ids: &[TournamentId]) -> Result<Vec<Snapshot>> {
        let states = self.log.read_many(ids).await?;
        Ok(states.into_iter().map(|(id, state)| Snapshot { id, state }).collect())
    }

    pub async fn find(
        &self,
        filter: TournamentFilter,
        viewer: Option<PlayerId>,
        request: PageRequest,
    ) -> Result<Page<Snapshot>> {
        let page = tables::find(&self.platform.store, filter, viewer, request).await?;
        Ok(page.with_items(self.tournaments(&page.items).await?))
    }

    /// The unfinished ones that a player has entered and not withdrawn from.
    pub async fn entered_by(&self, player: PlayerId) -> Result<Vec<Snapshot>> {
        let ids = tables::of_player(&self.platform.store, player, true).await?;
        let mut found = self.tournaments(&ids).await?;
        found.retain(|it| {
            it.state.entrant(player).is_some_and(|it| it.attendance != Attendance::Withdrawn)
        });
        Ok(found)
    }

    pub fn standings(&self, Snapshot { id, state }: &Snapshot) -> Arc<Standings> {
        let head = (state.version(), state.updated_at());
        match self.standings.get(id) {
            Some((known, standings)) if known == head => standings,
            _ => {
                let standings = Arc::new(state.standings());
                self.standings.insert(*id, (head, standings.clone()));
                standings
            }
        }
    }

    pub fn is_watched_by(&self, id: TournamentId, player: PlayerId) -> bool {
        self.cluster.roster.is_attending(audience(id), player)
    }

    /// The tournament now, and again whenever it has changed.
    pub async fn watch(
        self: Arc<Self>,
        id: TournamentId,
        viewer: Option<PlayerId>,
    ) -> Result<impl Stream<Item = Result<Snapshot>>> {
        let mut listener = self.log.listen(id);
        self.tournament(id).await?.ok_or(reasons::TOURNAMENT_NOT_FOUND)?;
        let in_audience = self.cluster.roster.attend(audience(id), viewer);
        Ok(try_stream! {
            let _in_audience = in_audience;
            let mut sent = None;
            loop {
                let stream = self.log.open(id).await?;
                let state = stream.ok_or(Error::from(reasons::TOURNAMENT_NOT_FOUND))?.state();
                let head = Some((state.version(), state.updated_at()));
                if std::mem::replace(&mut sent, head) != head {
                    let entrants = state.entrants().len() as u64;
                    yield Snapshot { id, state };
                    tokio::time::sleep(PAUSE + Duration::from_millis(entrants)).await;
                }
                listener.changed().await;
            }
        })
    }
}

/// The roster knows audiences by game. Ids are random, so a tournament can have one there too.
const fn audience(id: TournamentId) -> domain::GameId {
    domain::GameId::from_bits(id.bits())
}
