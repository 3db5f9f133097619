//! The outbox, which also takes over the erasures that are still to be done.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let outbox = table("outbox")
            .col(big_integer("id").primary_key())
            .col(text("topic"))
            .col(text("data"))
            .col(integer("attempts"))
            .col(big_integer("due_at"))
            .take();
        manager.create_table(outbox).await?;
        manager.create_index(index("outbox", &["topic", "due_at"])).await?;
        let erasures = "
            INSERT INTO outbox SELECT player_id, 'erase-names', CAST(player_id AS TEXT), 0, 0 FROM erasures;
            DROP TABLE erasures;";
        manager.get_connection().execute_unprepared(erasures).await.map(drop)
    }
}
