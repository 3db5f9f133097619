//! Changing an account.

use domain::{PlayerId, Refusal, reasons};
use sea_orm::Set;

use super::Accounts;
use super::Session;
use super::tables::player;
use super::usernames::Username;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};

impl Accounts {
    pub async fn change_username(&self, id: PlayerId, name: &str) -> Result<player::Model> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        let account = self.account(id).await?;
        reasons::NEEDS_ACCOUNT.when(account.is_guest)?;
        let username = Username::new(name)?;
        self.check_name_is_free(&username, Some(id)).await?;
        self.hold_name_if_muted(&account).await?;
        if !self.players.update_player(id, username.columns()).await? {
            return Err(username.taken().into());
        }
        self.platform.store.note_erasure();
        self.account(id).await
    }

    /// For an administrator. Nobody can take the old name for a year, its owner included.
    pub async fn force_rename(&self, account: &player::Model, name: &str) -> Result<()> {
        let username = Username::new(name)?;
        self.check_name_is_free(&username, Some(account.player_id())).await?;
        if !self.players.update_player(account.player_id(), username.columns()).await? {
            return Err(username.taken().into());
        }
        self.platform.store.note_erasure();
        let old = self.hold_id(account.name.as_deref().unwrap_or_default());
        self.players.hold_name(old, self.platform.now() + 365 * domain::DAY).await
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
        self.players.update_player(session.player, change).await?;
        self.revoke_credentials(session.player, Some(session.id)).await?;
        Ok(account)
    }

    pub async fn check_password(
        &self,
        account: &player::Model,
        password: &str,
        field: &'static str,
    ) -> Result<()> {
        self.platform.quotas.spend(Activity::PasswordGuess, Actor::Player(account.player_id()))?;
        match self.passwords.verify(password, account.password_hash.clone()).await? {
            true => Ok(()),
            false => Err(Refusal::from(reasons::WRONG_PASSWORD).within(field).into()),
        }
    }
}
