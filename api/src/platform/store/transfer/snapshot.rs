//! Reads every row as of one instant, and holds up no writer.

use anyhow::Context;
use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt, TryStreamExt};
use sea_orm::sqlx::{self, AssertSqlSafe, Executor, Postgres, Sqlite, Transaction};
use sea_orm::{DbErr, QueryResult};

use super::{Column, Datum, Kind, Row, Table, layout};
use crate::platform::store::Store;
use crate::platform::store::connect::{LIFT_TIMEOUTS, Purpose, check_not_newer};

pub struct Snapshot(Reading);

/// sea-orm's own transactions would read a whole table into memory.
enum Reading {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

impl Snapshot {
    /// The database may be of an older release. It is not changed.
    pub async fn take(url: &str) -> anyhow::Result<(Self, Vec<String>, Vec<Table>)> {
        let (store, name) = (Store::connect(url, Purpose::Command).await?, Store::name_of(url)?);
        let pool = store.reads.pool();
        let mut snapshot = Self(if store.is_postgres() {
            let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY";
            let mut reading = pool.get_postgres_connection_pool().begin_with(begin).await?;
            reading.execute(LIFT_TIMEOUTS).await?;
            Reading::Postgres(reading)
        } else {
            Reading::Sqlite(pool.get_sqlite_connection_pool().begin().await?)
        });
        let applied = snapshot.select("SELECT version FROM seaql_migrations".into());
        let applied = applied.map(|row| anyhow::Ok(row?.try_get_by_index::<String>(0)?));
        let mut migrations: Vec<_> = applied
            .try_collect()
            .await
            .with_context(|| format!("{name} is not a Gridfold database"))?;
        migrations.sort();
        check_not_newer("the database", &migrations)?;
        let tables = layout::tables_after(&migrations).await?;
        Ok((snapshot, migrations, tables))
    }

    pub async fn count(&mut self, table: &Table) -> anyhow::Result<u64> {
        let mut rows = self.select(format!("SELECT count(*) FROM \"{}\"", table.name));
        let row = rows.try_next().await?.context("the database gave no count")?;
        Ok(row.try_get_by_index::<i64>(0)?.try_into()?)
    }

    pub fn rows(&mut self, table: &Table) -> impl Stream<Item = anyhow::Result<Row>> {
        // PostgreSQL has integers of three widths.
        let value = |Column { name, kind }: &Column| match kind {
            Kind::Integer => format!("CAST(\"{name}\" AS BIGINT)"),
            _ => format!("\"{name}\""),
        };
        let values: Vec<_> = table.columns.iter().map(value).collect();
        self.select(format!("SELECT {} FROM \"{}\"", values.join(", "), table.name)).map(|row| {
            let (row, columns) = (row?, table.columns.iter().enumerate());
            columns.map(|(index, column)| Ok(datum(&row, index, column.kind)?)).collect()
        })
    }

    fn select(&mut self, sql: String) -> BoxStream<'_, sqlx::Result<QueryResult>> {
        let sql = AssertSqlSafe(sql);
        match &mut self.0 {
            Reading::Sqlite(db) => sqlx::query(sql).fetch(&mut **db).map_ok(Into::into).boxed(),
            Reading::Postgres(db) => sqlx::query(sql).fetch(&mut **db).map_ok(Into::into).boxed(),
        }
    }
}

fn datum(row: &QueryResult, index: usize, kind: Kind) -> Result<Datum, DbErr> {
    Ok(match kind {
        Kind::Integer => Datum::Integer(row.try_get_by_index(index)?),
        Kind::Boolean => Datum::Boolean(row.try_get_by_index(index)?),
        Kind::Real => Datum::Real(row.try_get_by_index(index)?),
        Kind::Text => Datum::Text(row.try_get_by_index(index)?),
        Kind::Bytes => Datum::Bytes(row.try_get_by_index(index)?),
    })
}
