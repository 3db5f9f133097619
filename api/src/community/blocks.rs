//! Blocking: it hides a player's chat from the blocker, and keeps the two from meeting in a game.

use domain::{PlayerId, reasons};

use crate::app::App;
use crate::error::Result;
use crate::quotas::{Activity, Actor};
use crate::store::entities::player;

impl App {
    pub async fn set_blocked(
        &self,
        blocker: PlayerId,
        other: PlayerId,
        is_blocked: bool,
    ) -> Result<player::Model> {
        self.quotas.spend(Activity::Upkeep, Actor::Player(blocker))?;
        let player = self.other_player(blocker, other).await?;
        self.store.set_block(blocker, other, is_blocked).await?;
        if is_blocked {
            self.keep_apart(blocker, other).await?;
        }
        Ok(player)
    }

    pub async fn check_not_blocked(&self, a: PlayerId, b: PlayerId) -> Result<()> {
        Ok(reasons::BLOCKED.when(self.block_checks.is_either_blocked([a, b]).await?)?)
    }

    /// The player that `actor` means to do something about.
    pub(super) async fn other_player(
        &self,
        actor: PlayerId,
        other: PlayerId,
    ) -> Result<player::Model> {
        reasons::NOT_YOURSELF.when(actor == other)?;
        let player = self.store.player(other).await?.filter(|player| !player.is_deleted());
        Ok(player.ok_or(reasons::PLAYER_NOT_FOUND)?)
    }
}
