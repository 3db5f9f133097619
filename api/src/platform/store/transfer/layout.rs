//! Finds the tables that a run of migrations makes, by making them in memory.
//!
//! So a new table cannot be forgotten, and one that is not Gridfold's is left alone.

use anyhow::{bail, ensure};
use migration::{Migrator, MigratorTrait};
use sea_orm::{ConnectionTrait, Database, DbBackend, Statement};

use super::{Column, Kind, Table};

/// In order of name. `migrations` are the applied ones, oldest first.
pub async fn tables_after(migrations: &[String]) -> anyhow::Result<Vec<Table>> {
    let known = Migrator::migrations();
    let expected = known.iter().map(|migration| migration.name()).take(migrations.len());
    ensure!(expected.eq(migrations), "no release has had the migrations {migrations:?}");

    let db = Database::connect("sqlite::memory:").await?;
    Migrator::up(&db, Some(migrations.len() as u32)).await?;
    let select = "SELECT t.name, c.name, lower(c.type)
        FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name <> 'seaql_migrations' ORDER BY t.name, c.cid";
    let mut tables: Vec<Table> = Vec::new();
    for row in db.query_all_raw(Statement::from_string(DbBackend::Sqlite, select)).await? {
        let (table, name, declared): (String, String, String) = row.try_get_many_by_index()?;
        let kind = match declared.as_str() {
            "integer" | "smallint" | "bigint" => Kind::Integer,
            "boolean" => Kind::Boolean,
            "double" => Kind::Real,
            "text" => Kind::Text,
            "blob" => Kind::Bytes,
            _ => bail!("a backup cannot hold {table}.{name}, whose type is {declared:?}"),
        };
        let column = Column { name, kind };
        match tables.last_mut().filter(|last| last.name == table) {
            Some(last) => last.columns.push(column),
            None => tables.push(Table { name: table, columns: vec![column] }),
        }
    }
    Ok(tables)
}
