//! The `nodes` and `outages` tables, and the channel that carries hints between nodes.

use domain::{Outage, Timestamp};
use sea_orm::sqlx::postgres::PgListener;
use sea_orm::{ConnectionTrait, FromQueryResult};

use super::Store;
use crate::error::Result;

const HINT_CHANNEL: &str = "gridfold";

#[derive(Debug, FromQueryResult)]
pub struct Heartbeat {
    pub id: i64,
    pub seen_at: i64,
    /// Changes whenever the node's roster does.
    pub revision: i64,
    pub has_stopped: bool,
}

impl Store {
    pub async fn heartbeats(&self) -> Result<Vec<Heartbeat>> {
        let select = "SELECT id, seen_at, revision, roster IS NULL AS has_stopped FROM nodes";
        Ok(Heartbeat::find_by_statement(self.sql(select, [])).all(&self.reads).await?)
    }

    /// Without a `roster`, the stored one stays.
    pub async fn write_heartbeat(
        &self,
        node: i64,
        now: Timestamp,
        revision: i64,
        roster: Option<String>,
    ) -> Result<()> {
        let upsert = "INSERT INTO nodes (id, seen_at, revision, roster, migration) VALUES ($1, $2, $3, $4, 9)
            ON CONFLICT (id) DO UPDATE SET seen_at = $2, revision = $3, roster = coalesce($4, nodes.roster)";
        let values = [node.into(), now.0.into(), revision.into(), roster.into()];
        self.writes.execute_raw(self.sql(upsert, values)).await?;
        Ok(())
    }

    pub async fn write_last_heartbeat(&self, node: i64, now: Timestamp) -> Result<()> {
        let update = "UPDATE nodes SET seen_at = $2, roster = NULL WHERE id = $1";
        self.writes.execute_raw(self.sql(update, [node.into(), now.0.into()])).await?;
        Ok(())
    }

    /// Whether a node has been serving since then that started before migration 9.
    pub async fn has_older_node(&self, since: Timestamp) -> Result<bool> {
        let select =
            "SELECT id FROM nodes WHERE migration IS NULL AND roster IS NOT NULL AND seen_at > $1";
        Ok(self.reads.query_one_raw(self.sql(select, [since.0.into()])).await?.is_some())
    }

    pub async fn forget_nodes(&self, unseen_since: Timestamp) -> Result<()> {
        let delete = self.sql("DELETE FROM nodes WHERE seen_at < $1", [unseen_since.0.into()]);
        self.writes.execute_raw(delete).await?;
        Ok(())
    }

    pub async fn roster_of(&self, node: i64) -> Result<Option<String>> {
        let select = self.sql("SELECT roster FROM nodes WHERE id = $1", [node.into()]);
        let row = self.reads.query_one_raw(select).await?;
        Ok(row.map(|row| row.try_get_by_index::<Option<String>>(0)).transpose()?.flatten())
    }

    /// Nodes that notice the same outage agree on its beginning, so it is stored once.
    pub async fn record_outage(&self, outage: Outage) -> Result<()> {
        let insert = "INSERT INTO outages (began_at, ended_at) VALUES ($1, $2)
            ON CONFLICT (began_at) DO UPDATE SET ended_at = $2 WHERE outages.ended_at < $2";
        self.writes
            .execute_raw(self.sql(insert, [outage.from.0.into(), outage.until.0.into()]))
            .await?;
        Ok(())
    }

    pub async fn outages_since(&self, since: Timestamp) -> Result<Vec<Outage>> {
        let select = "SELECT began_at, ended_at FROM outages WHERE ended_at > $1";
        let rows = self.reads.query_all_raw(self.sql(select, [since.0.into()])).await?;
        let outage = |(from, until)| Outage { from: Timestamp(from), until: Timestamp(until) };
        rows.iter().map(|row| Ok(outage(row.try_get_many_by_index()?))).collect()
    }

    /// PostgreSQL only. Never call it inside an append: NOTIFY takes a global lock at commit.
    pub async fn notify(&self, payload: String) -> Result<()> {
        let notify = self.sql("SELECT pg_notify($1, $2)", [HINT_CHANNEL.into(), payload.into()]);
        self.reads.execute_raw(notify).await?;
        Ok(())
    }

    /// PostgreSQL only.
    pub async fn listen(&self) -> Result<PgListener, sea_orm::sqlx::Error> {
        let mut listener =
            PgListener::connect_with(self.reads.pool().get_postgres_connection_pool()).await?;
        listener.listen(HINT_CHANNEL).await?;
        Ok(listener)
    }
}
