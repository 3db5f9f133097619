//! What an operator can do to an account from the command line.

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use domain::PlayerId;
use sea_orm::Set;

use super::{Passwords, usernames};
use crate::secret::random_bytes;
use crate::store::Store;
use crate::store::entities::player::ActiveModel;

pub async fn set_moderator(store: &Store, name: &str, is_moderator: bool) -> anyhow::Result<()> {
    let change = ActiveModel { is_moderator: Set(is_moderator), ..Default::default() };
    store.update_player(member(store, name).await?, change).await?;
    Ok(())
}

/// Returns the new password.
pub async fn reset_password(store: &Store, name: &str) -> anyhow::Result<String> {
    let player = member(store, name).await?;
    let password = BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<12>());
    let hash = Passwords::new().hash(&password).await?;
    store
        .update_player(player, ActiveModel { password_hash: Set(Some(hash)), ..Default::default() })
        .await?;
    store.delete_credentials_of(player, None).await?;
    Ok(password)
}

async fn member(store: &Store, name: &str) -> anyhow::Result<PlayerId> {
    let player = store.player_named(&usernames::key(name)).await?;
    let player = player.with_context(|| format!("no player is called {name:?}"))?;
    ensure!(player.password_hash.is_some(), "{name:?} has not signed up");
    Ok(player.player_id())
}
