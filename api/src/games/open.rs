//! How many games one player may have going.

use domain::{GameId, PlayerId, reasons};

use crate::app::App;
use crate::error::Result;
use crate::limits::OPEN_GAMES;

impl App {
    /// `entering` does not count, so that a retry of the last game allowed is not refused.
    pub async fn check_has_room(&self, player: PlayerId, entering: Option<GameId>) -> Result<()> {
        if self.config.rate_limits && self.store.open_games(player, entering).await? >= OPEN_GAMES {
            return Err(reasons::TOO_MANY_GAMES.with("max", OPEN_GAMES).into());
        }
        Ok(())
    }
}
