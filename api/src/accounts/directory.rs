//! Finding players.

use domain::{Computer, PlayerId};

use super::usernames;
use crate::app::App;
use crate::error::Result;
use crate::paging::{Cursor, Page, PageRequest};
use crate::store::entities::player;

impl App {
    pub async fn player_named(&self, name: &str) -> Result<Option<player::Model>> {
        self.store.player_named(&usernames::key(name)).await
    }

    /// People only. In id order, which no sign-in or rename disturbs while someone pages through.
    pub async fn players(
        &self,
        online: Option<bool>,
        request: PageRequest,
    ) -> Result<Page<player::Model>> {
        let last_computer = Computer::player_at(*Computer::LEVELS.end()).bits();
        let (after, wanted) =
            (request.after.map_or(last_computer, |Cursor(_, id)| id), request.limit() as usize);
        let connected = if online.is_some() { self.roster.online() } else { Default::default() };
        let mut rows = Vec::new();
        if online == Some(true) {
            let ids: Vec<PlayerId> =
                connected.into_iter().filter(|id| id.bits() > after).take(wanted).collect();
            rows.extend(self.store.players(&ids).await?.into_values());
            rows.sort_unstable_by_key(|player| player.id);
        } else {
            // Enough for a full page even if everyone who is online comes first.
            let stored = self.store.players_after(after, (wanted + connected.len()) as u64).await?;
            rows.extend(
                stored.into_iter().filter(|player| !connected.contains(&player.player_id())),
            );
        }
        Ok(request.page(rows, |player| Cursor(0, player.id)))
    }
}
