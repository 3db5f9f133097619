//! The players whom one follows.

use std::sync::Arc;

use domain::{GameId, PlayerId, reasons};
use sea_orm::prelude::async_trait::async_trait;

use crate::accounts::{Accounts, Export, PlayerData, player};
use crate::games::Games;
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::store::{Transaction, execute, select};

const MOST: usize = 200;

pub struct Follows {
    pub platform: Arc<Platform>,
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
}

impl Follows {
    pub async fn set(
        &self,
        follower: PlayerId,
        other: PlayerId,
        follows: bool,
    ) -> Result<player::Model> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(follower))?;
        let player = self.accounts.other_player(follower, other).await?;
        let sql = if follows {
            self.accounts.check_not_blocked(follower, other).await?;
            if self.followed_by(follower).await?.iter().filter(|&&it| it != other).count() >= MOST {
                return Err(reasons::TOO_MANY_FOLLOWS.with("max", MOST).into());
            }
            "INSERT INTO follows VALUES ($1, $2) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM follows WHERE follower = $1 AND followed = $2"
        };
        execute(&self.platform.store.writes, sql, [follower.bits().into(), other.bits().into()])
            .await?;
        Ok(player)
    }

    /// After a block, neither can keep track of the other.
    pub async fn part(&self, one: PlayerId, other: PlayerId) -> Result<()> {
        let delete = "DELETE FROM follows WHERE follower IN ($1, $2) AND followed IN ($1, $2)";
        let values = [one.bits().into(), other.bits().into()];
        Ok(execute(&self.platform.store.writes, delete, values).await.map(drop)?)
    }

    pub async fn followed_by(&self, follower: PlayerId) -> Result<Vec<PlayerId>> {
        let sql = "SELECT followed FROM follows WHERE follower = $1 ORDER BY followed";
        let found = select(&self.platform.store.reads, sql, [follower.bits().into()]).await?;
        Ok(found.into_iter().map(PlayerId::from_bits).collect())
    }

    /// Each followed player, with the newest public game that they are playing.
    pub async fn with_games(&self, follower: PlayerId) -> Result<Vec<(PlayerId, Option<GameId>)>> {
        let players = self.followed_by(follower).await?;
        let games = self.games.summaries.games_in_play(&players).await?;
        let game_of = |player: PlayerId| {
            let own = games.iter().filter(|it| {
                it.is_listed && [it.first_player, it.second_player].contains(&Some(player.bits()))
            });
            (player, own.max_by_key(|it| it.changed_at).map(|it| it.game_id()))
        };
        Ok(players.into_iter().map(game_of).collect())
    }
}

#[async_trait]
impl PlayerData for Follows {
    async fn export(&self, player: PlayerId, export: &mut Export) -> Result<()> {
        export.set("following", &self.followed_by(player).await?);
        Ok(())
    }

    async fn erase(&self, db: &Transaction, player: PlayerId) -> Result<()> {
        let delete = "DELETE FROM follows WHERE follower = $1 OR followed = $1";
        Ok(execute(db, delete, [player.bits().into()]).await.map(drop)?)
    }
}
