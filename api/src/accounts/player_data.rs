//! Exports, withdraws and erases a player, by asking each feature for its part.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use domain::PlayerId;
use sea_orm::prelude::async_trait::async_trait;
use serde::Serialize;
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use super::Accounts;
use crate::platform::Platform;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::resources::Lease;
use crate::platform::store::{Transaction, execute};

/// The version of the export's format, which `docs/api.md` describes.
const FORMAT: u32 = 1;

/// What one feature holds about a player. Each method may be called twice for one player.
#[async_trait]
pub trait PlayerData: Send + Sync {
    /// Adds the feature's keys to the player's download.
    async fn export(&self, _: PlayerId, _: &mut Export) -> Result<()> {
        Ok(())
    }

    /// Takes a player who is banned, or about to be deleted, out of all that others wait for.
    async fn withdraw(&self, _: PlayerId) -> Result<()> {
        Ok(())
    }

    /// Runs before the transaction that deletes the account, for work that has its own retries.
    async fn before_erase(&self, _: PlayerId) -> Result<()> {
        Ok(())
    }

    /// Runs in that transaction.
    async fn erase(&self, _: &Transaction, _: PlayerId) -> Result<()> {
        Ok(())
    }

    /// Runs after it. A failure is only logged, so `erase` must put the same work in the outbox.
    async fn after_erase(&self, _: PlayerId) -> Result<()> {
        Ok(())
    }
}

/// A JSON object. Its values are held as text, which takes a tenth of the memory of a `Value`.
pub struct Export {
    parts: BTreeMap<&'static str, Box<RawValue>>,
    platform: Arc<Platform>,
    address: IpAddr,
    lease: Option<Lease>,
    bytes: usize,
}

impl Export {
    pub fn set(&mut self, key: &'static str, value: &impl Serialize) {
        self.parts.insert(key, Self::text_of(value));
    }

    /// For an item of a list that can be long. It counts towards the limit on an export's size.
    pub fn item(&mut self, value: &impl Serialize) -> Result<Box<RawValue>> {
        let text = Self::text_of(value);
        self.bytes += text.get().len();
        self.platform.resources.export(&mut self.lease, self.address, self.bytes).map(|()| text)
    }

    pub fn text_of(value: &impl Serialize) -> Box<RawValue> {
        to_raw_value(value).expect("an export is plain data")
    }
}

pub struct Privacy {
    pub accounts: Arc<Accounts>,
    /// Every feature but the accounts themselves.
    pub features: Vec<Arc<dyn PlayerData>>,
}

impl Privacy {
    /// Everything that the server holds about a player, as JSON.
    pub async fn export(&self, id: PlayerId, address: IpAddr) -> Result<String> {
        let Accounts { platform, players, tokens, blocks, .. } = &*self.accounts;
        platform.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        let account = self.accounts.account(id).await?;
        let (parts, platform) = (BTreeMap::new(), platform.clone());
        let mut export = Export { parts, platform, address, lease: None, bytes: 0 };
        export.set("format", &FORMAT);
        let player = json!({
            "id": id, "username": account.name, "isGuest": account.is_guest, "isBot": account.is_bot,
            "createdAt": account.created_at, "lastActiveAt": account.last_active_at,
            "avatarPng": players.avatar(id).await?.map(|png| BASE64_STANDARD.encode(png)),
        });
        export.set("player", &player);
        let tokens = tokens.tokens_of(id).await?.into_iter().map(|it| {
            json!({ "name": it.name, "createdAt": it.created_at, "lastUsedAt": it.last_used_at })
        });
        export.set("apiTokens", &tokens.collect::<Vec<_>>());
        export.set("devices", &self.accounts.devices(id).await?);
        export.set("blocked", &blocks.blocked_by(id).await?);
        for feature in &self.features {
            feature.export(id, &mut export).await?;
        }
        Ok(serde_json::to_string(&export.parts).expect("an export is plain data"))
    }

    pub async fn withdraw(&self, id: PlayerId) -> Result<()> {
        for feature in &self.features {
            feature.withdraw(id).await?;
        }
        Ok(())
    }

    /// Withdraws the player, then erases all but their id.
    pub async fn delete_account(&self, id: PlayerId, password: Option<&str>) -> Result<()> {
        let (accounts, store) = (&self.accounts, &self.accounts.platform.store);
        let account = accounts.account(id).await?;
        if !account.is_guest {
            accounts.check_password(&account, password.unwrap_or_default(), "password").await?;
        }
        accounts.hold_name_if_muted(&account).await?;
        self.withdraw(id).await?;
        for feature in &self.features {
            feature.before_erase(id).await?;
        }

        let db = store.writes.begin().await?;
        // First, since the lock on the player's row keeps anything new from being stored for them.
        accounts.players.erase_player(&db, id).await?;
        accounts.session_table.delete_credentials_in(&db, id, None).await?;
        execute(&db, "DELETE FROM blocks WHERE blocker = $1 OR blocked = $1", [id.bits().into()])
            .await?;
        execute(&db, "DELETE FROM links WHERE player_id = $1", [id.bits().into()]).await?;
        for feature in &self.features {
            feature.erase(&db, id).await?;
        }
        db.commit().await?;
        accounts.enforce_revocations().await?;

        let mut rest = Ok(());
        for feature in &self.features {
            rest = rest.and(feature.after_erase(id).await);
        }
        store.note_erasure();
        if let Err(error) = rest.and(store.purge_erased_text().await) {
            tracing::warn!("an erasure will be tried again: {error}");
        }
        Ok(())
    }
}
