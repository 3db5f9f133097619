//! Notifications and follows, ways back into an account, and the site's own settings and records.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

use crate::statements::{index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for (table, column) in [
            ("players", boolean("is_admin").default(false).take()),
            ("players", boolean("is_invited").default(false).take()),
            ("sessions", text_null("user_agent")),
            ("sessions", big_integer_null("address_hash")),
        ] {
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        for table in tables() {
            manager.create_table(table).await?;
        }
        let indexes: [(_, &[_]); 10] = [
            ("notifications", &["player_id", "created_at", "id"]),
            ("notifications", &["created_at"]),
            ("push_subscriptions", &["player_id"]),
            ("push_deliveries", &["due_at"]),
            ("follows", &["followed"]),
            ("emails", &["address_key"]),
            ("links", &["player_id"]),
            ("staff_actions", &["at", "id"]),
            ("staff_actions", &["actor"]),
            ("staff_actions", &["subject"]),
        ];
        for (table, columns) in indexes {
            manager.create_index(index(table, columns)).await?;
        }
        let admins = "CREATE INDEX players_admins ON players (id) WHERE is_admin";
        manager.get_connection().execute_unprepared(admins).await.map(drop)
    }
}

fn tables() -> [TableCreateStatement; 9] {
    let with_id = |name| table(name).col(big_integer("id").primary_key()).take();
    [
        with_id("notifications")
            .col(big_integer("player_id"))
            .col(integer("kind"))
            .col(big_integer("subject"))
            .col(big_integer("created_at"))
            .col(boolean("is_read"))
            .take(),
        with_id("push_subscriptions")
            .col(big_integer("player_id"))
            .col(big_integer("session_id"))
            .col(text("data"))
            .take(),
        with_id("push_deliveries")
            .col(big_integer("subscription_id"))
            .col(big_integer("notification_id"))
            .col(integer("attempts"))
            .col(big_integer("due_at"))
            .take(),
        table("follows")
            .col(big_integer("follower"))
            .col(big_integer("followed"))
            .primary_key(Index::create().col("follower").col("followed"))
            .take(),
        table("emails")
            .col(big_integer("player_id").primary_key())
            .col(text("address"))
            .col(text("address_key"))
            .take(),
        table("links")
            .col(blob("hash").primary_key())
            .col(integer("kind"))
            .col(big_integer("player_id"))
            .col(text("data"))
            .col(big_integer("expires_at"))
            .take(),
        with_id("site_settings").col(text("data")).take(),
        with_id("staff_actions")
            .col(big_integer("at"))
            .col(big_integer("actor"))
            .col(text("action"))
            .col(big_integer_null("subject"))
            .take(),
        table("daily_peaks")
            .col(big_integer("day").primary_key())
            .col(big_integer("online"))
            .col(big_integer("open_reports"))
            .take(),
    ]
}
