//! Fills an empty database in one transaction, tables and all.

use anyhow::{bail, ensure};
use migration::{Migrator, MigratorTrait};
use sea_orm::sea_query::{Expr, Query};
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use super::{Datum, Row, Table, layout};
use crate::platform::store::Store;
use crate::platform::store::connect::{Purpose, check_not_newer};

/// Dropping it undoes everything.
pub struct Import {
    store: Store,
    transaction: DatabaseTransaction,
}

impl Import {
    /// About how many values to put in one insert. SQLite takes 32,766.
    pub const VALUES: usize = 5_000;

    /// Makes the tables as they were after `migrations`, which must be as `tables` says.
    pub async fn begin(
        url: &str,
        migrations: &[String],
        tables: &[&Table],
    ) -> anyhow::Result<Self> {
        check_not_newer("the backup", migrations)?;
        ensure!(
            layout::tables_after(migrations).await?.iter().eq(tables.iter().copied()),
            "the backup is damaged: its tables are not those of its migrations"
        );
        let store = Store::connect(url, Purpose::Restore).await?;
        let transaction = store.begin_migrating().await?;
        let present = match store.is_postgres() {
            true => {
                "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1"
            }
            false => "SELECT 1 FROM sqlite_master WHERE name = $1",
        };
        for name in tables.iter().map(|table| table.name.as_str()).chain(["seaql_migrations"]) {
            if transaction.query_one_raw(store.sql(present, [name.into()])).await?.is_some() {
                bail!(
                    "{} is not empty: it has the table {name}. Restore into a new database, \
                     before `gridfold serve` has run on it",
                    Store::name_of(url)?
                );
            }
        }
        Migrator::up(&transaction, Some(migrations.len() as u32)).await?;
        Ok(Self { store, transaction })
    }

    pub async fn insert(&self, table: &Table, rows: Vec<Row>) -> anyhow::Result<()> {
        let mut insert = Query::insert();
        insert.into_table(table.name.clone());
        insert.columns(table.columns.iter().map(|column| column.name.clone()));
        for row in rows {
            insert.values(row.into_iter().map(value))?;
        }
        self.transaction.execute(&insert).await?;
        Ok(())
    }

    /// Migrates the rows to this release, as an upgrade would, and commits.
    pub async fn commit(self) -> anyhow::Result<()> {
        Migrator::up(&self.transaction, None).await?;
        self.transaction.commit().await?;
        if self.store.is_postgres() {
            // Without statistics the first minutes' queries would be planned for empty tables.
            _ = self.store.writes.execute_unprepared("ANALYZE").await;
        }
        // SQLite then moves its write-ahead log into the file.
        self.store.close().await;
        Ok(())
    }
}

fn value(datum: Datum) -> Expr {
    match datum {
        Datum::Integer(value) => Expr::value(value),
        Datum::Boolean(value) => Expr::value(value),
        Datum::Real(value) => Expr::value(value),
        Datum::Text(value) => Expr::value(value),
        Datum::Bytes(value) => Expr::value(value),
    }
}
