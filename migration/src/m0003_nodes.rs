//! The nodes that are serving, and the times when none was.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::table;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let nodes = table("nodes")
            .col(big_integer("id").primary_key())
            .col(big_integer("seen_at"))
            .col(big_integer("revision"))
            .col(text_null("roster"))
            .take();
        manager.create_table(nodes).await?;

        let outages = table("outages")
            .col(big_integer("began_at").primary_key())
            .col(big_integer("ended_at"))
            .take();
        manager.create_table(outages).await
    }
}
