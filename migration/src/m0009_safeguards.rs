//! Sessions with secrets, names that look alike, and the two cases in which the log may change.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;
use sea_orm_migration::sea_orm::DbBackend;

use crate::statements::{index, table};

/// A player's names come out of an event only if a later event of its stream says so.
const IS_ERASURE: &str = r#"NEW.game_id = OLD.game_id AND NEW.version = OLD.version
    AND NEW.at = OLD.at AND NEW.receipt IS NOT DISTINCT FROM OLD.receipt
    AND EXISTS (SELECT 1 FROM events AS later WHERE later.game_id = OLD.game_id
        AND later.version > OLD.version AND later.data = '{"NamesErased":{}}')"#;

/// An event leaves the log only for `stranded_events`.
const IS_STRANDED: &str = "EXISTS (SELECT 1 FROM stranded_events AS kept
    WHERE kept.game_id = OLD.game_id AND kept.version = OLD.version AND kept.at = OLD.at)";

/// The first two find the names that a player gave in games which they no longer sit in.
const INDEXES: &str = r#"
    CREATE INDEX games_left_by_creator ON games (creator)
        WHERE coalesce(first_player, -1) <> creator AND coalesce(second_player, -1) <> creator;
    CREATE INDEX events_fleet_owners ON events (substr(replace(data, 'Second', 'First'), 41, 12))
        WHERE substr(data, 3, 11) = 'FleetPlaced';
    CREATE INDEX standings_settled ON standings (preset, value) WHERE deviation < 110;"#;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        // First, as it is slow and lets other nodes read, which the locks of the rest do not.
        manager.get_connection().execute_unprepared(INDEXES).await?;

        for (table, column) in [
            ("sessions", blob_null("secret_hashes")),
            ("players", text_null("name_skeleton")),
            ("nodes", integer_null("migration")),
        ] {
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        manager.create_index(index("players", &["name_skeleton"]).unique().take()).await?;

        let held = table("held_names")
            .col(big_integer("id").primary_key())
            .col(big_integer("until"))
            .take();
        manager.create_table(held).await?;

        let stranded = table("stranded_events")
            .col(big_integer("game_id"))
            .col(integer("version"))
            .col(big_integer("at"))
            .col(blob_null("receipt"))
            .col(text("data"))
            .primary_key(Index::create().col("game_id").col("version").col("at"))
            .take();
        manager.create_table(stranded).await?;

        manager
            .create_table(table("erasures").col(big_integer("player_id").primary_key()).take())
            .await?;
        let pending = "INSERT INTO erasures SELECT id FROM players WHERE name IS NULL";

        for sql in [pending, &triggers(manager.get_database_backend())] {
            manager.get_connection().execute_unprepared(sql).await?;
        }
        Ok(())
    }
}

fn triggers(backend: DbBackend) -> String {
    match backend {
        DbBackend::Postgres => format!(
            "DROP TRIGGER events_append_only ON events;
             CREATE TRIGGER events_append_only BEFORE TRUNCATE ON events
             FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
             CREATE FUNCTION check_event_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                 IF TG_OP = 'UPDATE' AND {IS_ERASURE} THEN RETURN NEW; END IF;
                 IF TG_OP = 'DELETE' AND {IS_STRANDED} THEN RETURN OLD; END IF;
                 RAISE EXCEPTION 'events is append-only';
             END $$;
             CREATE TRIGGER events_change BEFORE UPDATE OR DELETE ON events
             FOR EACH ROW EXECUTE FUNCTION check_event_change();"
        ),
        _ => [("update", IS_ERASURE), ("delete", IS_STRANDED)]
            .map(|(change, is_allowed)| {
                format!(
                    "DROP TRIGGER events_no_{change};
                     CREATE TRIGGER events_no_{change} BEFORE {change} ON events WHEN NOT ({is_allowed})
                     BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;"
                )
            })
            .concat(),
    }
}
