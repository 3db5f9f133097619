//! The latest snapshot of each long stream.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::table;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let mut snapshots = table("snapshots");
        snapshots.col(big_integer("stream_id").primary_key()).col(text("data"));
        manager.create_table(snapshots.take()).await
    }
}
