//! Which names are free to take.

use domain::{PlayerId, Refusal, Timestamp, reasons};
use sea_orm::Set;

use super::Accounts;
use super::tables::player;
use super::usernames::{self, Username};
use crate::platform::error::Result;

impl Accounts {
    /// Gives a refusal that names the cause. If two players race, the table's unique keys decide.
    pub(super) async fn check_name_is_free(
        &self,
        username: &Username,
        taker: Option<PlayerId>,
    ) -> Result<()> {
        if username.is_reserved() {
            return Err(reasons::USERNAME_RESERVED
                .with("name", &username.name)
                .within("username")
                .into());
        }
        let is_other = |holder: player::Model| Some(holder.player_id()) != taker;
        if self.players.player_named(&username.key).await?.is_some_and(is_other)
            || self.players.is_name_held(self.hold_id(&username.name), self.platform.now()).await?
        {
            return Err(username.taken().into());
        }
        if self.players.player_looking_like(&username.skeleton).await?.is_some_and(is_other) {
            let refusal = reasons::USERNAME_LOOKS_TAKEN.with("name", &username.name);
            return Err(refusal.within("username").into());
        }
        Ok(())
    }

    /// Keeps a name that a muted player gives up from coming back on a new account before the mute
    /// would have ended.
    pub(super) async fn hold_name_if_muted(&self, account: &player::Model) -> Result<()> {
        match account.name.as_ref().zip(account.muted_until.map(Timestamp)) {
            Some((name, until)) if until > self.platform.now() => {
                self.players.hold_name(self.hold_id(name), until).await
            }
            _ => Ok(()),
        }
    }

    pub(super) fn hold_id(&self, name: &str) -> i64 {
        self.platform
            .id_key
            .derive("held name", usernames::skeleton(&usernames::key(name)).as_bytes())
    }
}

impl Username {
    pub(super) fn columns(&self) -> player::ActiveModel {
        player::ActiveModel {
            name: Set(Some(self.name.clone())),
            name_key: Set(Some(self.key.clone())),
            name_skeleton: Set(Some(self.skeleton.clone())),
            ..Default::default()
        }
    }

    pub(super) fn taken(&self) -> Refusal {
        reasons::USERNAME_TAKEN.with("name", &self.name).within("username")
    }
}
