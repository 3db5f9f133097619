//! Inserts many rows with statements whose text hardly varies, so that they stay prepared.

use std::collections::BTreeMap;
use std::fmt::Write;

use sea_orm::{DbBackend, Statement, Value};

/// SQLite gets statements of 1, 2, 4 and so on up to this many rows.
const SQLITE_ROWS: usize = 128;

/// `INSERT INTO table (columns) SELECT select FROM rows WHERE true rest`
pub struct Insert {
    pub table: &'static str,
    pub columns: &'static str,
    /// The rows' values are `column1`, `column2` and so on. sea-query cannot bind a NULL in an
    /// array, so a row holds a stand-in, which this turns into NULL.
    pub select: &'static str,
    pub rest: &'static str,
    /// Whether it goes before the other tables. A log does, so that a conflict is found first.
    pub is_first: bool,
}

impl Insert {
    fn sql(&self, rows: &str) -> String {
        let Self { table, columns, select, rest, .. } = self;
        format!("INSERT INTO {table} ({columns}) SELECT {select} FROM {rows} WHERE true {rest}")
    }
}

#[derive(Clone)]
pub struct Row(pub &'static Insert, pub Vec<Value>);

/// The statements that store these rows. Tables come in a fixed order, as their locks then do.
pub fn statements<'a>(backend: DbBackend, rows: impl Iterator<Item = &'a Row>) -> Vec<Statement> {
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    rows.for_each(|row| tables.entry((!row.0.is_first, row.0.table)).or_default().push(row));
    match backend {
        DbBackend::Postgres => for_postgres(tables.into_values()).into_iter().collect(),
        _ => tables.values().flat_map(|rows| rows.chunks(SQLITE_ROWS)).map(for_sqlite).collect(),
    }
}

/// One statement, and so one round trip, with an array for each column.
fn for_postgres<'a>(tables: impl Iterator<Item = Vec<&'a Row>>) -> Option<Statement> {
    let (mut inserts, mut arrays) = (Vec::new(), Vec::new());
    for rows in tables {
        let (Row(insert, first), mut parameters, mut names) = (rows[0], Vec::new(), Vec::new());
        for (column, value) in first.iter().enumerate() {
            let values = rows.iter().map(|row| row.1[column].clone()).collect();
            arrays.push(Value::Array(value.array_type(), Some(Box::new(values))));
            // The subquery hides the array's length, for which the planner would plan each call anew.
            parameters.push(format!("(SELECT ${})", arrays.len()));
            names.push(format!("column{}", column + 1));
        }
        let (parameters, names) = (parameters.join(", "), names.join(", "));
        inserts.push(insert.sql(&format!("unnest({parameters}) AS source ({names})")));
    }
    // The main statement runs before the parts of WITH that it does not read.
    let (main, others) = inserts.split_first()?;
    let mut sql = String::new();
    for (index, other) in others.iter().enumerate() {
        _ = write!(sql, "{} part{index} AS ({other}) ", if index == 0 { "WITH" } else { "," });
    }
    Some(Statement::from_sql_and_values(DbBackend::Postgres, sql + main, arrays))
}

/// Rows are padded up to the next size of statement, and LIMIT leaves the padding out. It takes a
/// sum, because SQLite prepares a statement again whenever a bare parameter of LIMIT is bound.
fn for_sqlite(rows: &[&Row]) -> Statement {
    let (Row(insert, first), size) = (rows[0], rows.len().next_power_of_two());
    let mut values: Vec<_> = rows.iter().flat_map(|row| row.1.iter().cloned()).collect();
    values.resize(size * first.len(), Value::Int(None));
    values.push((rows.len() as i64).into());
    let row = format!("({})", vec!["?"; first.len()].join(","));
    let source =
        format!("(SELECT * FROM (VALUES {}) LIMIT 0 + ?)", vec![row.as_str(); size].join(","));
    Statement::from_sql_and_values(DbBackend::Sqlite, insert.sql(&source), values)
}
