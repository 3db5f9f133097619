//! Changing an account, and deleting it.

use domain::{Action, Command, PlayerId, Refusal, reasons};
use sea_orm::Set;

use super::Session;
use super::usernames::Username;
use crate::app::App;
use crate::error::{Error, Result};
use crate::quotas::{Activity, Actor};
use crate::store::entities::player;

impl App {
    pub async fn change_username(&self, id: PlayerId, name: &str) -> Result<player::Model> {
        self.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        reasons::NEEDS_ACCOUNT.when(self.account(id).await?.is_guest)?;
        let username = Username::new(name)?;
        if !self.store.update_player(id, username.columns()).await? {
            return Err(username.taken().into());
        }
        self.account(id).await
    }

    /// Signs out every other device, and revokes the API tokens: whoever knew the old password
    /// could have made one.
    pub async fn change_password(
        &self,
        session: Session,
        current: &str,
        new: &str,
    ) -> Result<player::Model> {
        let account = self.account(session.player).await?;
        reasons::NEEDS_ACCOUNT.when(account.is_guest)?;
        self.check_password(&account, current, "currentPassword").await?;
        let hash = self.passwords.hash(new).await.map_err(|error| error.within("newPassword"))?;
        let change = player::ActiveModel { password_hash: Set(Some(hash)), ..Default::default() };
        self.store.update_player(session.player, change).await?;
        self.store.delete_credentials_of(session.player, Some(session.id)).await?;
        self.enforce_revocations().await?;
        Ok(account)
    }

    /// Leaves the player's unfinished games, then erases all but their id.
    pub async fn delete_account(&self, id: PlayerId, password: Option<&str>) -> Result<()> {
        let account = self.account(id).await?;
        if !account.is_guest {
            self.check_password(&account, password.unwrap_or_default(), "password").await?;
        }
        self.withdraw(id).await?;
        self.store.erase_player(id).await?;
        self.enforce_revocations().await
    }

    /// Takes a player out of the queue and out of their games, so that nobody waits for them.
    pub async fn withdraw(&self, player: PlayerId) -> Result<()> {
        self.store.cancel_seek(player).await?;
        for game in self.store.unfinished_games(player, i64::MAX as u64).await? {
            for action in [Action::DeclineInvitation, Action::Leave] {
                match self.carry_out(game, &Command::new(player, action), None).await {
                    Ok(_) | Err(Error::Refused(_) | Error::Unreadable { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    async fn check_password(
        &self,
        account: &player::Model,
        password: &str,
        field: &'static str,
    ) -> Result<()> {
        self.quotas.spend(Activity::PasswordGuess, Actor::Player(account.player_id()))?;
        match self.passwords.verify(password, account.password_hash.clone()).await? {
            true => Ok(()),
            false => Err(Refusal::from(reasons::WRONG_PASSWORD).within(field).into()),
        }
    }
}
