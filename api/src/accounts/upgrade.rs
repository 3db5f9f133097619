//! Fills in what migration 9 added to sessions and players, while the node serves.

use std::sync::Arc;
use std::time::Duration;

use domain::{MINUTE, Timestamp};

use super::Accounts;
use super::sessions::Claims;
use super::{tokens, usernames};
use crate::platform::error::Result;

use super::tables::{player, session};

/// Rows in one transaction. On SQLite, moves wait for it.
const BATCH: u64 = 100;

impl Accounts {
    pub async fn upgrade_accounts(self: Arc<Self>) {
        let started_at = self.platform.now();
        loop {
            match self.try_upgrade_accounts(started_at).await {
                Ok(true) => return,
                Ok(false) => {}
                Err(error) => {
                    tracing::warn!("upgrading accounts failed, and will be tried again: {error}")
                }
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    /// False during a rolling upgrade. A node of the release before still writes such rows, and
    /// would clear every cookie if its keys were erased.
    async fn try_upgrade_accounts(&self, started_at: Timestamp) -> Result<bool> {
        // The migration has held up such a node's heartbeat, so only silence since then counts.
        let since =
            Some(self.platform.now() - MINUTE).filter(|&it| it > started_at).unwrap_or_default();
        if self.cluster.nodes.has_older_node(since).await? {
            return Ok(false);
        }
        self.give_sessions_secrets().await?;
        self.give_names_skeletons().await?;
        Ok(true)
    }

    /// A token without a secret can be made from its row and the signing key. Once the row holds
    /// the hash of its signature and the key is erased, that signature is as good as a secret.
    async fn give_sessions_secrets(&self) -> Result<()> {
        let hashes = |row: &session::Model| {
            let claims = Claims::of(row, None);
            let tokens = self.keys.sign_with_each(&claims)?;
            Ok((row.id, tokens.iter().flat_map(|it| tokens::hash(claims.secret(it))).collect()))
        };
        let mut after = -1;
        loop {
            let mut rows = self.session_table.sessions_without_secret(after, BATCH + 1).await?;
            let are_last = rows.len() <= BATCH as usize;
            rows.truncate(BATCH as usize);
            let Some(last) = rows.last() else { return Ok(()) };
            after = last.id;
            self.session_table
                .set_session_secrets(rows.iter().map(hashes).collect::<Result<_>>()?, are_last)
                .await?;
            if are_last {
                self.platform.store.note_erasure();
                return self.keys.reload().await;
            }
        }
    }

    async fn give_names_skeletons(&self) -> Result<()> {
        let skeleton =
            |row: &player::Model| usernames::skeleton(row.name.as_deref().unwrap_or_default());
        let mut after = -1;
        loop {
            let rows = self.players.players_without_skeleton(after, BATCH).await?;
            let Some(last) = rows.last() else { return Ok(()) };
            after = last.id;
            self.players
                .set_skeletons(rows.iter().zip(rows.iter().map(skeleton).collect::<Vec<_>>()))
                .await?;
        }
    }
}
