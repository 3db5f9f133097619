//! The pushes that are still to be sent. Any node claims them, and sends each in a task of its own,
//! so one that hangs holds up no other.

use std::sync::Arc;
use std::time::Duration;

use domain::{DAY, HOUR, MINUTE, Millis, SECOND};
use serde_json::json;
use tokio::task::JoinSet;

use super::sender::Outcome;
use crate::notifications::{Kind, Notification, Notifications};
use crate::platform::error::Result;
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::execute;
use crate::platform::texts::text;

const POLL: Duration = Duration::from_millis(250);

/// Longer than a request may take.
const CLAIM: Millis = 30 * SECOND;
const FIRST_BACK_OFF: Millis = 5 * SECOND;

/// A newer notification about the same game takes the place of one that is still waiting.
const UPSERT: &Insert = &Insert {
    table: "push_deliveries",
    columns: "id, subscription_id, notification_id, attempts, due_at",
    select: "column1, column2, column3, 0, 0",
    rest: "ON CONFLICT (id) DO UPDATE SET attempts = 0, due_at = 0",
    is_first: false,
};

/// The columns of a row that this node has claimed.
type Claimed = (i64, i64, i64, i32, i64);

impl Notifications {
    pub(in crate::notifications) fn delivery_row(
        &self,
        subscription: i64,
        notification: i64,
    ) -> Row {
        let id = self
            .platform
            .id_key
            .derive("delivery", [subscription, notification].map(i64::to_le_bytes).as_flattened());
        Row(UPSERT, vec![id.into(), subscription.into(), notification.into()])
    }

    pub(in crate::notifications) async fn deliver_pushes(self: Arc<Self>) {
        let mut sending = JoinSet::new();
        loop {
            tokio::time::sleep(POLL).await;
            while let Some(sent) = sending.try_join_next() {
                if let Ok(Err(error)) = sent {
                    tracing::warn!("a push will be tried again: {error}");
                }
            }
            // A database that fails is reported by the heartbeat.
            let claims = self.platform.store.claim_due(
                "push_deliveries",
                UPSERT.columns,
                self.platform.now(),
                CLAIM,
            );
            for claimed in claims.await.unwrap_or_default() {
                sending.spawn(self.clone().deliver(claimed));
            }
        }
    }

    async fn deliver(
        self: Arc<Self>,
        (id, subscription, notification, attempts, claim): Claimed,
    ) -> Result<()> {
        let outcome = self.send(subscription, notification).await?;
        let (db, now) = (&self.platform.store.writes, self.platform.now());
        // `due_at` has changed if a newer notification has taken the row.
        let same = "WHERE id = $1 AND due_at = $2";
        if let Outcome::Later(asked) = outcome {
            let wait =
                asked.unwrap_or_default().max((FIRST_BACK_OFF << attempts.min(10)).min(HOUR));
            let retry =
                format!("UPDATE push_deliveries SET attempts = attempts + 1, due_at = $3 {same}");
            execute(db, &retry, [id.into(), claim.into(), (now + wait).0.into()]).await?;
            return Ok(());
        }
        if outcome == Outcome::Gone {
            execute(db, "DELETE FROM push_subscriptions WHERE id = $1", [subscription.into()])
                .await?;
        }
        execute(db, &format!("DELETE FROM push_deliveries {same}"), [id.into(), claim.into()])
            .await?;
        Ok(())
    }

    async fn send(&self, subscription: i64, notification: i64) -> Result<Outcome> {
        let Some(notification) =
            self.find("id = $1 AND NOT is_read", vec![notification.into()]).await?.pop()
        else {
            return Ok(Outcome::Done);
        };
        let lifetime =
            if notification.kind == Kind::TournamentStarting { 15 * MINUTE } else { DAY };
        let time_left = lifetime - self.platform.now().since(notification.created_at);
        let mut subscriptions = self.subscriptions_of(&[notification.player]).await?.into_iter();
        let Some(to) = subscriptions.find(|it| it.id == subscription && time_left > 0) else {
            return Ok(Outcome::Done);
        };
        let Some(payload) = self.payload(&notification, &to.data.language).await? else {
            return Ok(Outcome::Done);
        };
        // The topic is seen by the push service, so it is not the game's id, which may be a secret.
        let topic = format!("{:016x}", notification.id);
        Ok(self.sender.send(&to.data, &topic, time_left, payload).await)
    }

    async fn payload(
        &self,
        notification: &Notification,
        language: &str,
    ) -> Result<Option<Vec<u8>>> {
        let (mut title, mut other) = (None, None);
        if let Some(id) = notification.tournament() {
            title =
                self.tournaments.tournament(id).await?.map(|it| it.state.settings().name.clone());
        } else if let Some(id) = notification.game()
            && let Some(view) = self.games.game(id, Some(notification.player)).await?
        {
            title = Some(view.game.settings().name.clone());
            if let Some(opponent) = view.game.players().find(|&it| it != notification.player) {
                other = self.accounts.players.player(opponent).await?.and_then(|it| it.name);
            }
        }
        let key = match notification.kind {
            Kind::Invitation => "push-invitation",
            Kind::YourTurn => "push-your-turn",
            Kind::TimeRunningOut => "push-time-running-out",
            Kind::GameOver => "push-game-over",
            Kind::TournamentStarting => "push-tournament-starting",
        };
        // Isolated, since a name may run the other way than the sentence.
        let name = format!("\u{2068}{}\u{2069}", other.as_deref().unwrap_or("?"));
        let (body, path) = (text(language, key, &[("name", &name)]), notification.path());
        Ok(title.map(|title| {
            json!({ "title": title, "body": body, "lang": language, "path": path })
                .to_string()
                .into()
        }))
    }
}
