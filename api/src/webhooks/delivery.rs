//! The `webhook_deliveries` table: what is still to be sent, and how recent attempts went. A row
//! holds ids and no text, so a name that is erased does not live on in it.

use std::sync::Arc;
use std::time::Duration;

use domain::{DAY, HOUR, Millis, SECOND, Timestamp};
use tokio::task::JoinSet;

use super::{GameFinished, Webhooks};
use crate::eventlog::outbox::Handler;
use crate::platform::error::Result;
use crate::platform::store::bulk::{Insert, Row};
use crate::platform::store::{execute, select};
use crate::tournaments::Finished;

const POLL: Duration = Duration::from_millis(250);
/// Longer than a request may take.
const CLAIM: Millis = 15 * SECOND;
/// The wait triples after each failure, from 2 seconds up to 12 hours. So these span two days.
const ATTEMPTS: i32 = 14;
/// The most requests under way on one node, so that a dead receiver holds few sockets.
const AT_ONCE: usize = 200;
const SHOWN: usize = 10;

const INSERT: &Insert = &Insert {
    table: "webhook_deliveries",
    columns: "id, created_at, webhook_id, is_tournament, subject, attempts, due_at",
    select: "column1, column2, column3, column4, column5, 0, 0",
    rest: "ON CONFLICT DO NOTHING",
    is_first: false,
};

pub struct Delivery {
    pub created_at: Timestamp,
    /// The page of what has finished.
    pub path: String,
    pub attempts: i32,
    /// Of the last reply. `None` if there was none.
    pub status: Option<i32>,
    pub due_at: Option<Timestamp>,
}

type Claimed = (i64, i64, bool, i64, i32);

impl Handler<GameFinished> for Webhooks {
    async fn handle(&self, messages: &[GameFinished]) -> Result<Vec<Row>> {
        self.rows(false, messages.iter().map(|it| it.0.bits()).collect()).await
    }
}

impl Handler<Finished> for Webhooks {
    async fn handle(&self, messages: &[Finished]) -> Result<Vec<Row>> {
        self.rows(true, messages.iter().map(|it| it.0.bits()).collect()).await
    }
}

impl Webhooks {
    async fn rows(&self, is_tournament: bool, subjects: Vec<i64>) -> Result<Vec<Row>> {
        let row = |webhook: i64, subject: i64| {
            let id = self
                .platform
                .id_key
                .derive("webhook", [webhook, subject].map(i64::to_le_bytes).as_flattened());
            Row(
                INSERT,
                vec![
                    id.into(),
                    self.platform.now().0.into(),
                    webhook.into(),
                    is_tournament.into(),
                    subject.into(),
                ],
            )
        };
        let webhooks = self.all().await?;
        Ok(webhooks
            .iter()
            .flat_map(|webhook| subjects.iter().map(|&subject| row(webhook.id, subject)))
            .collect())
    }

    /// Sends each in a task of its own, so one that hangs holds up no other.
    pub(super) async fn deliver_all(self: Arc<Self>) {
        let mut sending = JoinSet::new();
        loop {
            tokio::time::sleep(POLL).await;
            while let Some(sent) = sending.try_join_next() {
                if let Ok(Err(error)) = sent {
                    tracing::warn!("a webhook will be tried again: {error}");
                }
            }
            if sending.len() < AT_ONCE {
                let columns = "id, webhook_id, is_tournament, subject, attempts";
                let claims = self.platform.store.claim_due(
                    INSERT.table,
                    columns,
                    self.platform.now(),
                    CLAIM,
                );
                // A database that fails is reported by the heartbeat.
                for claimed in claims.await.unwrap_or_default() {
                    sending.spawn(self.clone().deliver(claimed));
                }
            }
        }
    }

    async fn deliver(
        self: Arc<Self>,
        (id, webhook, is_tournament, subject, attempts): Claimed,
    ) -> Result<()> {
        let (webhook, body) = (
            self.all().await?.into_iter().find(|it| it.id == webhook),
            self.payload(is_tournament, subject).await?,
        );
        let db = &self.platform.store.writes;
        let Some((webhook, body)) = webhook.zip(body) else {
            return Ok(execute(db, "DELETE FROM webhook_deliveries WHERE id = $1", [id.into()])
                .await
                .map(drop)?);
        };
        let status = self.sender.send(&webhook, id, self.platform.now(), body.to_string()).await;
        let is_over = status.is_some_and(|it| it.is_success()) || attempts + 1 >= ATTEMPTS;
        let due_at = (!is_over).then(|| {
            self.platform.now() + (2 * SECOND * 3_i64.pow(attempts as u32)).min(12 * HOUR)
        });
        let update = "UPDATE webhook_deliveries SET attempts = attempts + 1, status = $2, due_at = $3 WHERE id = $1";
        let values = [
            id.into(),
            status.map(|it| i32::from(it.as_u16())).into(),
            due_at.map(|it| it.0).into(),
        ];
        Ok(execute(db, update, values).await.map(drop)?)
    }

    /// Newest first.
    pub async fn recent_deliveries(&self, webhook: i64) -> Result<Vec<Delivery>> {
        let sql = format!(
            "SELECT created_at, is_tournament, subject, attempts, status, due_at FROM webhook_deliveries
             WHERE webhook_id = $1 ORDER BY created_at DESC LIMIT {SHOWN}"
        );
        let delivery = |(at, is_tournament, subject, attempts, status, due_at): (
            _,
            bool,
            _,
            _,
            _,
            Option<_>,
        )| Delivery {
            created_at: Timestamp(at),
            path: format!(
                "/{}/{}",
                if is_tournament { "tournament" } else { "game" },
                domain::GameId::from_bits(subject)
            ),
            attempts,
            status,
            due_at: due_at.map(Timestamp),
        };
        Ok(select(&self.platform.store.reads, &sql, [webhook.into()])
            .await?
            .into_iter()
            .map(delivery)
            .collect())
    }

    pub(super) async fn forget_deliveries(&self) -> Result<()> {
        let (delete, before) = (
            "DELETE FROM webhook_deliveries WHERE due_at IS NULL AND created_at < $1",
            self.platform.now() - 3 * DAY,
        );
        Ok(execute(&self.platform.store.writes, delete, [before.0.into()]).await.map(drop)?)
    }
}
