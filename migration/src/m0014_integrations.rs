//! Webhooks, each player's record in each preset, and an index of who is blocked.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

const COUNT_RECORDS: &str = "
    INSERT INTO tallies (topic, subject, item, lane, wins, draws, losses)
    SELECT 'record ' || preset, player, rated, 0, count(CASE WHEN winner = player THEN 1 END),
        count(*) - count(winner), count(CASE WHEN winner <> player THEN 1 END)
    FROM (
        SELECT preset, winner, CASE WHEN seat = 1 THEN first_player ELSE second_player END AS player,
            CASE WHEN EXISTS (SELECT 1 FROM ratings WHERE game_id = games.id) THEN 1 ELSE 0 END AS rated
        FROM games, (SELECT 1 AS seat UNION SELECT 2) AS seats
        WHERE is_scored AND NOT is_private AND preset IS NOT NULL
    ) AS results
    WHERE player IS NOT NULL GROUP BY preset, player, rated";

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let with_id = |name| {
            table(name).col(big_integer("id").primary_key()).col(big_integer("created_at")).take()
        };
        manager
            .create_table(with_id("webhooks").col(text("url")).col(blob("secret")).take())
            .await?;
        let deliveries = with_id("webhook_deliveries")
            .col(big_integer("webhook_id"))
            .col(boolean("is_tournament"))
            .col(big_integer("subject"))
            .col(integer("attempts"))
            .col(integer_null("status"))
            .col(big_integer_null("due_at"))
            .take();
        manager.create_table(deliveries).await?;
        for columns in [&["due_at"][..], &["webhook_id", "created_at"]] {
            manager.create_index(index("webhook_deliveries", columns)).await?;
        }
        manager.create_index(index("blocks", &["blocked"])).await?;
        manager.get_connection().execute_unprepared(COUNT_RECORDS).await.map(drop)
    }
}
