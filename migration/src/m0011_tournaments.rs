//! The tournaments' log, and the two tables that are derived from it.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;
use sea_orm_migration::sea_orm::DbBackend;

use crate::statements::{index, table};

/// A tournament's name comes out of its first event only if a later event says so.
const IS_ERASURE: &str = r#"OLD.version = 1 AND NEW.version = 1
    AND NEW.tournament_id = OLD.tournament_id AND NEW.at = OLD.at
    AND EXISTS (SELECT 1 FROM tournament_events AS later
        WHERE later.tournament_id = OLD.tournament_id AND later.data = '{"NameErased":{}}')"#;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let events = table("tournament_events")
            .col(big_integer("tournament_id"))
            .col(integer("version"))
            .col(big_integer("at"))
            .col(blob_null("receipt"))
            .col(text("data"))
            .primary_key(Index::create().col("tournament_id").col("version"))
            .take();
        let tournaments = table("tournaments")
            .col(big_integer("id").primary_key())
            .col(big_integer("organiser"))
            .col(boolean("is_listed"))
            .col(integer("status"))
            .col(big_integer("created_at"))
            .col(big_integer("starts_at"))
            .col(big_integer("due_at"))
            .take();
        let entrants = table("entrants")
            .col(big_integer("player_id"))
            .col(big_integer("tournament_id"))
            .primary_key(Index::create().col("player_id").col("tournament_id"))
            .take();
        for table in [events, tournaments, entrants] {
            manager.create_table(table).await?;
        }
        for columns in [&["organiser"][..], &["due_at"], &["created_at"], &["status", "created_at"]]
        {
            manager.create_index(index("tournaments", columns)).await?;
        }
        manager.create_index(index("entrants", &["tournament_id"])).await?;
        let triggers = triggers(manager.get_database_backend());
        manager.get_connection().execute_unprepared(&triggers).await.map(drop)
    }
}

fn triggers(backend: DbBackend) -> String {
    match backend {
        DbBackend::Postgres => format!(
            "CREATE TRIGGER tournament_events_append_only BEFORE DELETE OR TRUNCATE
             ON tournament_events FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
             CREATE FUNCTION check_tournament_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                 IF {IS_ERASURE} THEN RETURN NEW; END IF;
                 RAISE EXCEPTION 'tournament_events is append-only';
             END $$;
             CREATE TRIGGER tournament_events_change BEFORE UPDATE ON tournament_events
             FOR EACH ROW EXECUTE FUNCTION check_tournament_change();"
        ),
        _ => [("update", IS_ERASURE), ("delete", "false")]
            .map(|(change, is_allowed)| {
                format!(
                    "CREATE TRIGGER tournament_events_no_{change} BEFORE {change} ON tournament_events
                     WHEN NOT ({is_allowed})
                     BEGIN SELECT RAISE(ABORT, 'tournament_events is append-only'); END;"
                )
            })
            .concat(),
    }
}
