//! Puzzles, who has tried them, and the games that have been searched for more.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let rated = |name, key: ColumnDef| {
            table(name)
                .col(key)
                .col(double("value"))
                .col(double("deviation"))
                .col(double("volatility"))
                .take()
        };
        for table in [
            rated("puzzles", text("id").primary_key().take())
                .col(text("preset"))
                .col(text("line"))
                .col(big_integer_null("game_id"))
                .take(),
            rated("solvers", big_integer("player_id").primary_key().take())
                .col(integer("tries"))
                .col(integer("streak_days"))
                .col(big_integer("streak_last_day"))
                .take(),
            table("puzzle_tries")
                .col(big_integer("player_id"))
                .col(text("puzzle_id"))
                .col(boolean("is_solved"))
                .col(big_integer("at"))
                .primary_key(Index::create().col("player_id").col("puzzle_id"))
                .take(),
            table("searched_games")
                .col(big_integer("game_id").primary_key())
                .col(big_integer("at"))
                .take(),
        ] {
            manager.create_table(table).await?;
        }
        manager.create_index(index("puzzles", &["preset", "value"])).await
    }
}
