//! Running counts of results: each player's record, and each opening move's.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;
use sea_orm_migration::sea_orm::DbBackend;

use crate::statements::table;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let mut tallies = table("tallies")
            .col(text("topic"))
            .col(big_integer("subject"))
            .col(integer("item"))
            .col(integer("lane"))
            .col(big_integer("wins"))
            .col(big_integer("draws"))
            .col(big_integer("losses"))
            .primary_key(Index::create().col("topic").col("subject").col("item").col("lane"))
            .take();
        if manager.get_database_backend() == DbBackend::Sqlite {
            tallies.extra("WITHOUT ROWID");
        }
        manager.create_table(tallies).await
    }
}
