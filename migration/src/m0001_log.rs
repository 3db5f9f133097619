//! The event log, and the summary of each game that lists are read from.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;
use sea_orm_migration::sea_orm::DbBackend;

use crate::statements::{index, make_append_only, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let mut events = table("events")
            .col(big_integer("game_id"))
            .col(integer("version"))
            .col(big_integer("at"))
            .col(blob_null("receipt"))
            .col(text("data"))
            .primary_key(Index::create().col("game_id").col("version"))
            .take();
        if manager.get_database_backend() == DbBackend::Sqlite {
            // Keeps each stream together on disk, in the primary key's own tree.
            events.extra("WITHOUT ROWID");
        }
        manager.create_table(events).await?;
        make_append_only(manager, "events").await?;

        let games = table("games")
            .col(big_integer("id").primary_key())
            .col(text("status"))
            .col(text_null("preset"))
            .col(boolean("is_listed"))
            .col(boolean("is_private"))
            .col(big_integer("creator"))
            .col(big_integer_null("invited"))
            .col(big_integer_null("first_player"))
            .col(big_integer_null("second_player"))
            .col(boolean("is_scored"))
            .col(big_integer_null("winner"))
            .col(big_integer("created_at"))
            .col(big_integer("changed_at"))
            .col(big_integer_null("check_at"))
            .take();
        manager.create_table(games).await?;
        let indexes: [&[_]; 5] = [
            &["created_at", "id"],
            &["preset", "created_at", "id"],
            &["first_player", "created_at", "id"],
            &["second_player", "created_at", "id"],
            &["changed_at"],
        ];
        for columns in indexes {
            manager.create_index(index("games", columns)).await?;
        }
        // These leave out the finished games, so they stay small however old the site is.
        let partial = "
            CREATE INDEX games_unfinished ON games (status, created_at, id) WHERE status <> 'finished';
            CREATE INDEX games_unfinished_first ON games (first_player, created_at, id) WHERE status <> 'finished';
            CREATE INDEX games_unfinished_second ON games (second_player, created_at, id) WHERE status <> 'finished';
            CREATE INDEX games_unfinished_invited ON games (invited) WHERE status <> 'finished' AND invited IS NOT NULL;
            CREATE INDEX games_due ON games (check_at, id) WHERE check_at IS NOT NULL;";
        manager.get_connection().execute_unprepared(partial).await.map(drop)
    }
}
