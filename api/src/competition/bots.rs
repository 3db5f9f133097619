//! Bot accounts, and what keeps their ratings apart from people who did not ask to play them.

use domain::{Game, PlayerId, reasons};
use sea_orm::Set;

use crate::app::App;
use crate::error::Result;
use crate::quotas::{Activity, Actor};
use crate::store::entities::player;

impl App {
    /// There is no way back, or a program's rating would end up on the people's leaderboard.
    pub async fn become_bot(&self, id: PlayerId) -> Result<player::Model> {
        self.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        let account = self.account(id).await?;
        if account.is_bot {
            return Ok(account);
        }
        reasons::NEEDS_ACCOUNT.when(account.is_guest)?;
        let is_playing_rated =
            self.agenda(id).await?.games.iter().any(|view| view.game.settings().rated);
        let has_ratings = !self.store.standings(&[id]).await?.is_empty();
        reasons::BOT_HAS_RATINGS.when(is_playing_rated || has_ratings)?;
        let change = player::ActiveModel { is_bot: Set(true), ..Default::default() };
        self.store.update_player(id, change).await?;
        self.account(id).await
    }

    /// A person's rating meets a bot's only if that person chose the bot.
    pub async fn check_can_join_rated(&self, game: &Game, player: PlayerId) -> Result<()> {
        let account = self.account(player).await?;
        reasons::RATED_NEEDS_ACCOUNT.when(account.is_guest)?;
        if account.is_bot && game.settings().invited != Some(player) {
            let seated = self.store.players(&game.players().collect::<Vec<_>>()).await?;
            reasons::BOT_NOT_INVITED.when(seated.values().any(|opponent| !opponent.is_bot))?;
        }
        Ok(())
    }
}
