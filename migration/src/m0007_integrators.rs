//! Personal API tokens, and bot accounts.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tokens = table("api_tokens")
            .col(big_integer("id").primary_key())
            .col(big_integer("player_id"))
            .col(text("name"))
            .col(blob("hash").unique_key())
            .col(integer("scopes"))
            .col(big_integer("created_at"))
            .col(big_integer_null("last_used_at"))
            .take();
        manager.create_table(tokens).await?;
        manager.create_index(index("api_tokens", &["player_id"])).await?;

        let is_bot = boolean("is_bot").default(false).take();
        manager.alter_table(Table::alter().table("players").add_column(is_bot).take()).await
    }
}
