//! Chat, blocks, reports and avatars.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let messages = table("messages")
            .col(big_integer("id").primary_key())
            .col(text("room"))
            .col(big_integer("position"))
            .col(big_integer("revision"))
            .col(big_integer_null("author"))
            .col(text_null("text"))
            .col(big_integer("sent_at"))
            .take();
        manager.create_table(messages).await?;
        manager.create_index(index("messages", &["room", "revision"]).unique().take()).await?;
        manager.create_index(index("messages", &["room", "position"])).await?;
        manager.create_index(index("messages", &["author"])).await?;

        let blocks = table("blocks")
            .col(big_integer("blocker"))
            .col(big_integer("blocked"))
            .primary_key(Index::create().col("blocker").col("blocked"))
            .take();
        manager.create_table(blocks).await?;

        let reports = table("reports")
            .col(big_integer("id").primary_key())
            .col(big_integer("reporter"))
            .col(big_integer("subject"))
            .col(big_integer_null("message_id"))
            .col(text("note"))
            .col(big_integer("created_at"))
            .col(boolean("is_open"))
            .take();
        manager.create_table(reports).await?;

        let avatars =
            table("avatars").col(big_integer("player_id").primary_key()).col(blob("png")).take();
        manager.create_table(avatars).await
    }
}
