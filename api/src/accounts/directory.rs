//! Finding players.

use domain::{Computer, PlayerId, reasons};

use super::Accounts;
use super::tables::player;
use super::usernames;
use crate::platform::error::Result;
use crate::platform::paging::{Cursor, Page, PageRequest};

impl Accounts {
    pub async fn player_named(&self, name: &str) -> Result<Option<player::Model>> {
        self.players.player_named(&usernames::key(name)).await
    }

    /// The player that `actor` means to block, report or sanction.
    pub async fn other_player(&self, actor: PlayerId, other: PlayerId) -> Result<player::Model> {
        reasons::NOT_YOURSELF.when(actor == other)?;
        let player = self.players.player(other).await?.filter(|player| !player.is_deleted());
        Ok(player.ok_or(reasons::PLAYER_NOT_FOUND)?)
    }

    pub async fn check_not_blocked(&self, a: PlayerId, b: PlayerId) -> Result<()> {
        Ok(reasons::BLOCKED.when(self.block_checks.is_either_blocked([a, b]).await?)?)
    }

    /// People only. In id order, which no sign-in or rename disturbs while someone pages through.
    pub async fn directory(
        &self,
        online: Option<bool>,
        request: PageRequest,
    ) -> Result<Page<player::Model>> {
        let last_computer = Computer::player_at(*Computer::LEVELS.end()).bits();
        let (after, wanted) =
            (request.after.map_or(last_computer, |Cursor(_, id)| id), request.limit() as usize);
        let connected =
            if online.is_some() { self.cluster.roster.online() } else { Default::default() };
        let mut rows = Vec::new();
        if online == Some(true) {
            let ids: Vec<PlayerId> =
                connected.into_iter().filter(|id| id.bits() > after).take(wanted).collect();
            rows.extend(self.players.players(&ids).await?.into_values());
            rows.sort_unstable_by_key(|player| player.id);
        } else {
            // Enough for a full page even if everyone who is online comes first.
            let stored =
                self.players.players_after(after, (wanted + connected.len()) as u64).await?;
            rows.extend(
                stored.into_iter().filter(|player| !connected.contains(&player.player_id())),
            );
        }
        Ok(request.page(rows, |player| Cursor(0, player.id)))
    }
}
