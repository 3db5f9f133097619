//! Web Push: the browsers that have asked for it. A subscription lasts as long as its session.

mod queue;
mod sender;

use domain::PlayerId;
pub use sender::Sender;
use serde::{Deserialize, Serialize};

use super::{Kind, Notifications};
use crate::accounts::Session;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};
use crate::platform::store::{IDS_PER_STATEMENT, execute, select};
use crate::platform::texts;

/// The most of one player's. Those of the sessions that were used longest ago make room.
const MOST: usize = 10;

/// Its JSON is stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct PushSubscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    pub language: String,
    pub kinds: Vec<Kind>,
}

pub(super) struct Stored {
    pub id: i64,
    pub player: PlayerId,
    pub session: i64,
    pub data: PushSubscription,
}

impl Notifications {
    /// Replaces the session's subscription, and any other player's in the same browser.
    pub async fn subscribe(&self, session: Session, subscription: PushSubscription) -> Result<()> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(session.player))?;
        self.sender.check(&subscription)?;
        let id = self.platform.id_key.derive("push", subscription.endpoint.as_bytes());
        let language = texts::nearest(&subscription.language).into();
        let kinds =
            Kind::ALL.into_iter().filter(|kind| subscription.kinds.contains(kind)).collect();
        let data = serde_json::to_string(&PushSubscription { language, kinds, ..subscription });
        let db = self.platform.store.writes.begin().await?;
        let make_room = format!(
            "DELETE FROM push_subscriptions WHERE player_id = $1 AND (session_id = $2 OR session_id NOT IN (
                SELECT session_id FROM push_subscriptions JOIN sessions ON sessions.id = session_id
                WHERE sessions.player_id = $1 AND session_id <> $2 ORDER BY expires_at DESC LIMIT {MOST} - 1))"
        );
        let (player, session) = (session.player.bits(), session.id);
        execute(&db, &make_room, [player.into(), session.into()]).await?;
        let upsert = "INSERT INTO push_subscriptions VALUES ($1, $2, $3, $4)
            ON CONFLICT (id) DO UPDATE SET player_id = $2, session_id = $3, data = $4";
        let data = data.expect("a subscription is plain data");
        execute(&db, upsert, [id.into(), player.into(), session.into(), data.into()]).await?;
        Ok(db.commit().await?)
    }

    pub async fn unsubscribe(&self, session: Session) -> Result<()> {
        let delete = "DELETE FROM push_subscriptions WHERE player_id = $1 AND session_id = $2";
        let values = [session.player.bits().into(), session.id.into()];
        Ok(execute(&self.platform.store.writes, delete, values).await.map(drop)?)
    }

    /// What is pushed to the session's browser. `None` when it has no subscription.
    pub async fn pushed_kinds(&self, session: Session) -> Result<Option<Vec<Kind>>> {
        let mut found = self.subscriptions_of(&[session.player]).await?.into_iter();
        Ok(found.find(|it| it.session == session.id).map(|it| it.data.kinds))
    }

    /// Without those whose sessions have ended.
    pub(super) async fn subscriptions_of(&self, players: &[PlayerId]) -> Result<Vec<Stored>> {
        let mut found = Vec::new();
        for players in players.chunks(IDS_PER_STATEMENT) {
            let ids: Vec<_> = players.iter().map(|it| it.bits().to_string()).collect();
            let sql = format!(
                "SELECT id, player_id, session_id, data FROM push_subscriptions
                 WHERE player_id IN ({}) AND EXISTS (SELECT 1 FROM sessions WHERE sessions.id = session_id)",
                ids.join(",")
            );
            let rows =
                select::<(i64, i64, i64, String)>(&self.platform.store.reads, &sql, []).await?;
            found.extend(rows.into_iter().filter_map(|(id, player, session, data)| {
                Some(Stored {
                    id,
                    player: PlayerId::from_bits(player),
                    session,
                    data: serde_json::from_str(&data).ok()?,
                })
            }));
        }
        found.sort_by_key(|it| it.id);
        found.dedup_by_key(|it| it.id);
        Ok(found)
    }

    pub(super) async fn delete_signed_out_subscriptions(&self) -> Result<()> {
        let store = &self.platform.store;
        let ended = "SELECT id FROM push_subscriptions
            WHERE NOT EXISTS (SELECT 1 FROM sessions WHERE sessions.id = session_id) LIMIT 1000";
        // The search leaves the connection for writing to the moves.
        if !select::<i64>(&store.reads, ended, []).await?.is_empty() {
            execute(
                &store.writes,
                &format!("DELETE FROM push_subscriptions WHERE id IN ({ended})"),
                [],
            )
            .await?;
        }
        Ok(())
    }
}
