//! What is on one player's plate: their games, their invitations and their seek.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::PlayerId;
use futures_util::Stream;

use crate::app::App;
use crate::error::Result;
use crate::games::GameView;
use crate::limits;
use crate::store::entities::seek;

const POLL: Duration = Duration::from_secs(5);
/// A player in many fast games gets their news in batches.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Agenda {
    pub games: Vec<GameView>,
    pub invitations: Vec<GameView>,
    pub seek: Option<seek::Model>,
}

impl App {
    pub async fn agenda(&self, player: PlayerId) -> Result<Agenda> {
        let seek = self.store.seek_of(player).await?;
        let ids = self.store.unfinished_games(player, limits::PAGE as u64).await?;
        let mut views = self.games(&ids).await?.views(Some(player));
        views.retain(|view| view.game.outcome().is_none());
        let (games, mut invitations): (_, Vec<_>) =
            views.into_iter().partition(|view| view.game.seat_of(player).is_some());
        invitations.retain(|view| view.game.settings().invited == Some(player));
        Ok(Agenda { games, invitations, seek })
    }

    /// The agenda now, and again whenever it changes.
    pub fn watch_agenda(self: Arc<Self>, player: PlayerId) -> impl Stream<Item = Result<Agenda>> {
        let mut hints = self.bus.players.listen(player);
        try_stream! {
            let mut told = None;
            loop {
                let agenda = self.agenda(player).await?;
                let versions: Vec<_> = agenda.games.iter().chain(&agenda.invitations).map(|view| (view.id, view.game.version())).collect();
                let state = Some((versions, agenda.seek.clone()));
                if told != state {
                    told = state;
                    yield agenda;
                }
                tokio::time::sleep(PAUSE).await;
                hints.woken(POLL).await;
            }
        }
    }
}
