//! The `nodes` and `outages` tables.

use domain::{Outage, Timestamp};

use sea_orm::{ConnectionTrait, FromQueryResult};

use crate::platform::error::Result;
use crate::platform::store::{Store, execute, select};

#[derive(Debug, FromQueryResult)]
pub struct Heartbeat {
    pub id: i64,
    pub seen_at: i64,
    /// Changes whenever the node's roster does.
    pub revision: i64,
    pub has_stopped: bool,
}

pub struct NodeTable(pub Store);

impl NodeTable {
    pub async fn heartbeats(&self) -> Result<Vec<Heartbeat>> {
        let select = "SELECT id, seen_at, revision, roster IS NULL AS has_stopped FROM nodes";
        Ok(Heartbeat::find_by_statement(self.0.sql(select, [])).all(&self.0.reads).await?)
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
        self.0.writes.execute_raw(self.0.sql(upsert, values)).await?;
        Ok(())
    }

    pub async fn write_last_heartbeat(&self, node: i64, now: Timestamp) -> Result<()> {
        let update = "UPDATE nodes SET seen_at = $2, roster = NULL WHERE id = $1";
        self.0.writes.execute_raw(self.0.sql(update, [node.into(), now.0.into()])).await?;
        Ok(())
    }

    /// Whether a node has been serving since then that started before migration 9.
    pub async fn has_older_node(&self, since: Timestamp) -> Result<bool> {
        let select =
            "SELECT id FROM nodes WHERE migration IS NULL AND roster IS NOT NULL AND seen_at > $1";
        Ok(self.0.reads.query_one_raw(self.0.sql(select, [since.0.into()])).await?.is_some())
    }

    pub async fn forget_nodes(&self, unseen_since: Timestamp) -> Result<()> {
        execute(&self.0.writes, "DELETE FROM nodes WHERE seen_at < $1", [unseen_since.0.into()])
            .await?;
        Ok(())
    }

    pub async fn roster_of(&self, node: i64) -> Result<Option<String>> {
        let found = select(&self.0.reads, "SELECT roster FROM nodes WHERE id = $1", [node.into()]);
        Ok(found.await?.pop().flatten())
    }

    /// Nodes that notice the same outage agree on its beginning, so it is stored once.
    pub async fn record_outage(&self, outage: Outage) -> Result<()> {
        let insert = "INSERT INTO outages (began_at, ended_at) VALUES ($1, $2)
            ON CONFLICT (began_at) DO UPDATE SET ended_at = $2 WHERE outages.ended_at < $2";
        self.0
            .writes
            .execute_raw(self.0.sql(insert, [outage.from.0.into(), outage.until.0.into()]))
            .await?;
        Ok(())
    }

    pub async fn outages_since(&self, since: Timestamp) -> Result<Vec<Outage>> {
        let sql = "SELECT began_at, ended_at FROM outages WHERE ended_at > $1";
        let outage = |(from, until)| Outage { from: Timestamp(from), until: Timestamp(until) };
        Ok(select(&self.0.reads, sql, [since.0.into()]).await?.into_iter().map(outage).collect())
    }
}
