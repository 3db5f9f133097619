//! The rating ledger, the standings read from it, and the queue for quick pairing.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, make_append_only, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let rating = |name| {
            table(name)
                .col(big_integer("player_id"))
                .col(text("preset"))
                .col(integer("games_played"))
                .col(double("value"))
                .col(double("deviation"))
                .col(double("volatility"))
                .col(big_integer("at"))
                .take()
        };
        let ledger = rating("ratings")
            .col(big_integer("game_id"))
            .col(double("change"))
            .primary_key(Index::create().col("player_id").col("preset").col("games_played"))
            .take();
        manager.create_table(ledger).await?;
        manager.create_index(index("ratings", &["game_id", "player_id"]).unique().take()).await?;
        make_append_only(manager, "ratings").await?;

        let standings =
            rating("standings").primary_key(Index::create().col("player_id").col("preset")).take();
        manager.create_table(standings).await?;
        manager.create_index(index("standings", &["preset", "value"])).await?;

        let seeks = table("seeks")
            .col(big_integer("player_id").primary_key())
            .col(big_integer("id"))
            .col(text("preset"))
            .col(integer_null("initial_seconds"))
            .col(integer("increment_seconds"))
            .col(boolean("rated"))
            .col(double("rating"))
            .col(big_integer("created_at"))
            .col(big_integer_null("game_id"))
            .take();
        manager.create_table(seeks).await
    }
}
