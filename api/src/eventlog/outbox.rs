//! The outbox: messages that are stored in the transaction of their cause, and handled afterwards
//! by whichever node claims them.
//!
//! A claim lasts a few seconds, so the message of a node that dies is claimed again. The rows that
//! a handler returns are stored in the transaction that deletes its messages, and so exactly once.
//! Anything else that a handler does must be safe to repeat.

use std::sync::Arc;
use std::time::Duration;

use domain::{MINUTE, Millis, SECOND, Timestamp};
use sea_orm::prelude::async_trait::async_trait;
use sea_orm::{ConnectionTrait, DbBackend, DbErr};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Commit, Effect, Writer};
use crate::platform::bus::Hint;
use crate::platform::error::Result;
use crate::platform::jobs::{self, Jobs};
use crate::platform::secret::random_id;
use crate::platform::store::bulk::{self, Insert, Row};
use crate::platform::store::{Transaction, execute, select};
use crate::platform::{Platform, metrics};

/// Lets messages gather between two claims, each of which is a commit that moves must wait for.
const PAUSE: Duration = Duration::from_millis(200);

const INSERT: &Insert = &Insert {
    table: "outbox",
    columns: "id, topic, data, attempts, due_at",
    select: "column1, column2, column3, 0, column4",
    rest: "",
    is_first: false,
};

/// Its JSON is stored, so later releases must still read it. Messages arrive in no fixed order.
pub trait Message: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Each topic has one handler, so a handler that fails holds up no other.
    const TOPIC: &'static str;
    /// The most that a handler gets at once. After a failure, it gets them all again.
    const BATCH: usize = 1_000;
    /// How long a node has for the first attempt, before another may make it too.
    const CLAIM: Millis = 4 * SECOND;
}

pub trait Handler<M: Message>: Send + Sync + 'static {
    /// Returns the rows to store as the messages are deleted.
    fn handle(&self, messages: &[M]) -> impl Future<Output = Result<Vec<Row>>> + Send;

    /// Is called with those rows once they are stored.
    fn stored(&self, _: &[Row]) {}
}

fn row<M: Message>(message: &M, due: Timestamp) -> Row {
    let data = serde_json::to_string(message).expect("a message is plain data");
    Row(INSERT, vec![random_id().into(), M::TOPIC.into(), data.into(), due.0.into()])
}

impl Commit {
    pub fn enqueue<M: Message>(&mut self, message: &M) {
        self.rows.push(row(message, Timestamp(0)));
        self.hints.push(Hint::new(M::TOPIC, 0));
    }

    /// For a message that is not to be handled before `due`.
    pub fn schedule(&mut self, message: &impl Message, due: Timestamp) {
        self.rows.push(row(message, due));
    }
}

/// For a transaction that appends no events. The message is found by the next poll.
pub async fn enqueue(db: &Transaction, message: &impl Message) -> Result<()> {
    for statement in
        bulk::statements(db.get_database_backend(), [row(message, Timestamp(0))].iter())
    {
        db.execute_raw(statement).await?;
    }
    Ok(())
}

/// The messages that have not been handled yet.
pub async fn pending<M: Message>(db: &impl ConnectionTrait) -> Result<Vec<M>> {
    let found = select::<String>(db, "SELECT data FROM outbox WHERE topic = $1", [M::TOPIC.into()]);
    Ok(found.await?.iter().filter_map(|data| serde_json::from_str(data).ok()).collect())
}

#[derive(Clone)]
pub struct Outbox {
    pub platform: Arc<Platform>,
    pub writer: Arc<Writer>,
}

/// A row's id and data.
type Claimed = (i64, String);

impl Outbox {
    /// Starts the job that gives the messages of one topic to their handler.
    pub fn consume<M: Message>(&self, jobs: &mut Jobs, handler: &Arc<impl Handler<M>>) {
        let (outbox, handler) = (self.clone(), handler.clone());
        let mut hints = self.platform.bus.listen(Hint::new(M::TOPIC, 0));
        jobs.spawn(async move {
            loop {
                // A database that fails is reported by the heartbeat.
                let claimed = outbox.claim::<M>().await.unwrap_or_default();
                outbox.handle_all(&*handler, &claimed).await;
                if claimed.len() < M::BATCH {
                    tokio::time::sleep(PAUSE).await;
                    hints.woken(jobs::SECOND).await;
                }
            }
        });
    }

    /// Postpones the messages that are due, for longer with each attempt. That is both this node's
    /// claim on them and the back-off if they fail.
    async fn claim<M: Message>(&self) -> Result<Vec<Claimed>, DbErr> {
        let store = &self.platform.store;
        let values = [M::TOPIC.into(), self.platform.now().0.into()];
        let due = "SELECT id FROM outbox WHERE topic = $1 AND due_at <= $2 ORDER BY due_at LIMIT";
        // An idle poll leaves the connection for writing to the moves.
        if select::<i64>(&store.reads, &format!("{due} 1"), values.clone()).await?.is_empty() {
            return Ok(Vec::new());
        }
        let lock = if store.is_postgres() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let (first, longest, batch) = (M::CLAIM, 10 * MINUTE, M::BATCH);
        let claim = format!(
            "UPDATE outbox SET attempts = attempts + 1,
                due_at = $2 + CASE WHEN attempts < 8 THEN {first} << attempts ELSE {longest} END
             WHERE id IN ({due} {batch} {lock}) RETURNING id, data"
        );
        select(&store.writes, &claim, values).await
    }

    /// A batch that fails is halved until the message at fault fails by itself.
    async fn handle_all<M: Message>(&self, handler: &impl Handler<M>, claimed: &[Claimed]) {
        let mut parts = vec![claimed];
        while let Some(part) = parts.pop().filter(|part| !part.is_empty()) {
            match self.handle(handler, part).await {
                Ok(()) => {}
                Err(_) if part.len() > 1 => parts.extend(part.chunks(part.len().div_ceil(2))),
                Err(error) => {
                    metrics::outbox_failed();
                    tracing::warn!(
                        "message {} of {} will be tried again: {error}",
                        part[0].0,
                        M::TOPIC
                    );
                }
            }
        }
    }

    async fn handle<M: Message>(
        &self,
        handler: &impl Handler<M>,
        claimed: &[Claimed],
    ) -> anyhow::Result<()> {
        let messages = claimed.iter().map(|(_, data)| serde_json::from_str(data));
        let rows = handler.handle(&messages.collect::<Result<Vec<M>, _>>()?).await?;
        let delete = Box::new(Delete(claimed.iter().map(|(id, _)| *id).collect()));
        // A conflict means that a claim ran out and another node was faster. What it has not
        // deleted is claimed again.
        let commit = Commit { rows: rows.clone(), effects: vec![delete], ..Commit::default() };
        if self.writer.commit(commit).await? {
            handler.stored(&rows);
        }
        Ok(())
    }
}

/// Deletes the messages with these ids. It conflicts if any is gone already.
struct Delete(Vec<i64>);

#[async_trait]
impl Effect for Delete {
    async fn apply(&self, db: &Transaction) -> Result<(), DbErr> {
        let (ids, value) = match db.get_database_backend() {
            DbBackend::Postgres => ("= ANY($1)", self.0.clone().into()),
            _ => (
                "IN (SELECT value FROM json_each($1))",
                serde_json::json!(self.0).to_string().into(),
            ),
        };
        let deleted = execute(db, &format!("DELETE FROM outbox WHERE id {ids}"), [value]).await?;
        (deleted == self.0.len() as u64).then_some(()).ok_or(DbErr::RecordNotUpdated)
    }
}
