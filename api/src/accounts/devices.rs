//! The devices on which a player is signed in.

use domain::{PlayerId, Timestamp};
use serde::Serialize;

use super::{Accounts, SESSION_LIFETIME};
use crate::platform::error::Result;
use crate::platform::store::{execute, select};

const LISTED: usize = 100;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Device {
    /// Of its session.
    #[serde(skip)]
    pub id: i64,
    pub user_agent: Option<String>,
    /// To within a day.
    pub last_used_at: Timestamp,
}

impl Accounts {
    /// The most recently used first.
    pub async fn devices(&self, player: PlayerId) -> Result<Vec<Device>> {
        let sql = format!(
            "SELECT id, user_agent, expires_at FROM sessions WHERE player_id = $1 AND expires_at > $2
             ORDER BY expires_at DESC LIMIT {LISTED}"
        );
        let values = [player.bits().into(), self.platform.now().0.into()];
        let rows = select(&self.platform.store.reads, &sql, values).await?.into_iter();
        let device = |(id, user_agent, expiry)| Device {
            id,
            user_agent,
            last_used_at: Timestamp(expiry) - SESSION_LIFETIME,
        };
        Ok(rows.map(device).collect())
    }

    pub async fn sign_out_device(&self, player: PlayerId, id: i64) -> Result<()> {
        let delete = "DELETE FROM sessions WHERE player_id = $1 AND id = $2";
        execute(&self.platform.store.writes, delete, [player.bits().into(), id.into()]).await?;
        self.enforce_revocations().await
    }
}
