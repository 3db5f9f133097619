//! Deleting an account, and getting erased text off the disk.

use std::sync::atomic::Ordering;

use domain::PlayerId;

use crate::app::App;
use crate::error::Result;

impl App {
    /// Leaves the player's unfinished games, then erases all but their id.
    pub async fn delete_account(&self, id: PlayerId, password: Option<&str>) -> Result<()> {
        let account = self.account(id).await?;
        if !account.is_guest {
            self.check_password(&account, password.unwrap_or_default(), "password").await?;
        }
        self.hold_name_if_muted(&account).await?;
        self.withdraw(id).await?;
        self.store.erase_player(id).await?;
        self.enforce_revocations().await?;
        // The account is gone whatever happens now, and a chore takes up what fails here.
        if let Err(error) = self.erase_names(id).await.and(self.purge_erased_text().await) {
            tracing::warn!("an erasure will be tried again: {error}");
        }
        Ok(())
    }

    /// Call it after the commit that erased or replaced something that a player wrote.
    pub fn note_erasure(&self) {
        self.has_erased_text.store(true, Ordering::SeqCst);
    }

    pub async fn purge_erased_text(&self) -> Result<()> {
        if !self.has_erased_text.swap(false, Ordering::SeqCst) {
            return Ok(());
        }
        let is_done = self.store.truncate_wal().await;
        if !matches!(is_done, Ok(true)) {
            self.note_erasure();
        }
        is_done.map(drop)
    }
}
