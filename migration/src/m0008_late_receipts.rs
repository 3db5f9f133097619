//! Finds an idempotency key late in a long stream. A node holds the earlier ones in memory, so the
//! moves of ordinary games never touch this index.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sql = "CREATE INDEX events_late_receipts \
            ON events ((game_id + 0), substr(receipt, 1, 16)) \
            WHERE version > 2000 AND receipt IS NOT NULL";
        manager.get_connection().execute_unprepared(sql).await.map(drop)
    }
}
