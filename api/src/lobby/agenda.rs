//! One player's unfinished games, invitations and seek.

use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use domain::PlayerId;
use futures_util::Stream;

use super::Lobby;
use crate::games::{GameView, player_hint};
use crate::matchmaking::seek;
use crate::platform::error::Result;
use crate::platform::limits;

const POLL: Duration = Duration::from_secs(5);
/// A player in many fast games gets their updates in batches.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Agenda {
    pub games: Vec<GameView>,
    pub invitations: Vec<GameView>,
    pub seek: Option<seek::Model>,
}

impl Lobby {
    pub async fn agenda(&self, player: PlayerId) -> Result<Agenda> {
        let seek = self.matchmaking.table.seek_of(player).await?;
        let views = self.games.unfinished_games(player, limits::PAGE as u64).await?;
        // Once the invited player has come and gone, the game is theirs and no invitation.
        let is_invitation = |GameView { game, .. }: &GameView| {
            game.settings().invited == Some(player)
                && game.seat_of(player).is_none()
                && game.status_changed_at() == game.created_at()
        };
        let (invitations, games) = views.into_iter().partition(is_invitation);
        Ok(Agenda { games, invitations, seek })
    }

    /// The agenda now, and again whenever it changes.
    pub fn watch_agenda(self: Arc<Self>, player: PlayerId) -> impl Stream<Item = Result<Agenda>> {
        let mut hints = self.platform.bus.listen(player_hint(player));
        try_stream! {
            let mut sent = None;
            loop {
                let agenda = self.agenda(player).await?;
                let versions: Vec<_> = agenda.games.iter().chain(&agenda.invitations).map(|view| (view.id, view.game.version())).collect();
                let state = Some((versions, agenda.seek.clone()));
                if sent != state {
                    sent = state;
                    yield agenda;
                }
                tokio::time::sleep(PAUSE).await;
                hints.woken(POLL).await;
            }
        }
    }
}
