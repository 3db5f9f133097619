//! What an operator can do to an account from the command line.

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use domain::PlayerId;
use sea_orm::Set;

use super::passwords::Passwords;
use super::tables::player::ActiveModel;
use super::tables::{PlayerTable, SessionTable};
use super::usernames;
use crate::platform::secret::random_bytes;
use crate::platform::store::Store;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Moderator,
    Administrator,
}

/// An administrator is always a moderator too.
pub async fn set_role(store: &Store, name: &str, role: Role, has_it: bool) -> anyhow::Result<()> {
    let mut change = ActiveModel { is_moderator: Set(has_it), ..Default::default() };
    if role == Role::Administrator || !has_it {
        change.is_admin = Set(has_it);
    }
    PlayerTable(store.clone()).update_player(member(store, name).await?, change).await?;
    Ok(())
}

/// Returns the new password.
pub async fn reset_password(store: &Store, name: &str) -> anyhow::Result<String> {
    let player = member(store, name).await?;
    let password = BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<12>());
    let hash = Passwords::new().hash(&password).await?;
    PlayerTable(store.clone())
        .update_player(player, ActiveModel { password_hash: Set(Some(hash)), ..Default::default() })
        .await?;
    SessionTable(store.clone()).delete_credentials_of(player, None).await?;
    Ok(password)
}

async fn member(store: &Store, name: &str) -> anyhow::Result<PlayerId> {
    let player = PlayerTable(store.clone()).player_named(&usernames::key(name)).await?;
    let player = player.with_context(|| format!("no player is called {name:?}"))?;
    ensure!(player.password_hash.is_some(), "{name:?} has not signed up");
    Ok(player.player_id())
}
