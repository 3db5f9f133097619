//! Ratings and leaderboards.

mod audit;
mod glicko;
mod table;

use std::sync::Arc;

pub use audit::RatingAudit;
use domain::{Game, GameId, PlayerId, Preset, reasons};
pub use glicko::{PROVISIONAL, START, aged};
use sea_orm::Set;
use sea_orm::prelude::async_trait::async_trait;
use serde_json::json;
use table::RatingTable;
pub use table::{rating, standing};

use crate::accounts::{Accounts, Export, PlayerData, player};
use crate::eventlog::Commit;
use crate::games::{GameHook, Games};
use crate::platform::error::Result;
use crate::platform::paging::{Page, PageRequest};
use crate::platform::quotas::{Activity, Actor};
use crate::platform::{Platform, limits};

/// Rates a game in the transaction that ends it, so that the last move's reply has the new ratings.
pub struct RateGames;

impl GameHook for RateGames {
    fn finished(&self, id: GameId, game: &Game, commit: &mut Commit) {
        if let Some(result) = glicko::RatedResult::of(id, game) {
            commit.effects.push(Box::new(result));
        }
    }
}

pub struct Ratings {
    platform: Arc<Platform>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    pub table: RatingTable,
}

impl Ratings {
    pub fn new(
        platform: &Arc<Platform>,
        accounts: &Arc<Accounts>,
        games: &Arc<Games>,
    ) -> Arc<Self> {
        let table = RatingTable(platform.store.clone());
        Arc::new(Self {
            platform: platform.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
            table,
        })
    }

    /// The people or the bots: the settled ratings from the highest, and then the provisional ones.
    pub async fn leaderboard(
        &self,
        preset: Preset,
        bots: bool,
        request: PageRequest,
    ) -> Result<Page<standing::Model>> {
        let now = self.platform.now();
        let mut page = self.table.leaderboard(preset, bots, now, request).await?;
        page.items = page.items.into_iter().map(|standing| aged(standing, now)).collect();
        Ok(page)
    }

    /// There is no way back, or a program's rating would end up on the people's leaderboard.
    pub async fn become_bot(&self, id: PlayerId) -> Result<player::Model> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        let account = self.accounts.account(id).await?;
        if account.is_bot {
            return Ok(account);
        }
        reasons::NEEDS_ACCOUNT.when(account.is_guest)?;
        let unfinished = self.games.unfinished_games(id, limits::PAGE as u64).await?;
        let is_playing_rated =
            unfinished.iter().any(|it| it.game.settings().rated && it.game.seat_of(id).is_some());
        let has_ratings = !self.table.standings(&[id]).await?.is_empty();
        reasons::BOT_HAS_RATINGS.when(is_playing_rated || has_ratings)?;
        let change = player::ActiveModel { is_bot: Set(true), ..Default::default() };
        self.accounts.players.update_player(id, change).await?;
        self.accounts.account(id).await
    }
}

/// Nothing is erased: a rating names its player only by id, and opponents' ratings rest on it.
#[async_trait]
impl PlayerData for Ratings {
    async fn export(&self, id: PlayerId, export: &mut Export) -> Result<()> {
        let mut ratings = Vec::new();
        for preset in Preset::ALL {
            ratings.extend(self.table.rating_history(id, preset, None).await?.into_iter().rev().map(|entry| {
                json!({
                    "preset": entry.preset, "game": GameId::from_bits(entry.game_id), "at": entry.at,
                    "value": entry.value, "deviation": entry.deviation, "volatility": entry.volatility,
                })
            }));
        }
        export.set("ratings", &ratings);
        Ok(())
    }
}
