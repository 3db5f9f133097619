//! Players, their sessions, and the secrets that all nodes share.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let players = table("players")
            .col(big_integer("id").primary_key())
            .col(text_null("name"))
            .col(text_null("name_key").unique_key())
            .col(text_null("password_hash"))
            .col(boolean("is_guest"))
            .col(boolean("is_moderator"))
            .col(boolean("is_banned"))
            .col(big_integer_null("muted_until"))
            .col(big_integer_null("avatar_version"))
            .col(big_integer("created_at"))
            .col(big_integer("last_active_at"))
            .take();
        manager.create_table(players).await?;

        let sessions = table("sessions")
            .col(big_integer("id").primary_key())
            .col(big_integer("player_id"))
            .col(big_integer("expires_at"))
            .take();
        manager.create_table(sessions).await?;
        manager.create_index(index("sessions", &["player_id"])).await?;

        let secrets = table("secrets").col(text("name").primary_key()).col(blob("value")).take();
        manager.create_table(secrets).await
    }
}
