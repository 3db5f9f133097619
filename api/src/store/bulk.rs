//! Inserts many rows with statements whose text hardly varies, so that they stay prepared.

use std::fmt::Write;

use sea_orm::{DbBackend, Statement, Value};

/// SQLite gets statements of 1, 2, 4 and so on up to this many rows.
const SQLITE_ROWS: usize = 128;

/// How rows go into one table.
pub struct Insert {
    pub table: &'static str,
    /// Each column's name and PostgreSQL type. One without a name is only an input to `select`.
    pub columns: &'static [(&'static str, &'static str)],
    /// What to store, from `column1`, `column2` and so on.
    pub select: &'static str,
    pub on_conflict: &'static str,
}

/// Rows for one table, laid end to end.
pub struct Rows(&'static Insert, Vec<Value>);

impl Insert {
    pub fn rows<const N: usize>(&'static self, rows: impl Iterator<Item = [Value; N]>) -> Rows {
        assert_eq!(N, self.columns.len(), "a row of {} has a value for each column", self.table);
        Rows(self, rows.flatten().collect())
    }

    fn sql(&self, source: &str) -> String {
        let names = self.columns.iter().map(|(name, _)| *name).filter(|name| !name.is_empty());
        let (names, Self { table, select, on_conflict, .. }) = (names.collect::<Vec<_>>(), self);
        format!(
            "INSERT INTO {table} ({}) SELECT {select} FROM {source} {on_conflict}",
            names.join(", ")
        )
    }
}

/// The statements that store all of `tables`, the first of them first.
pub fn statements(backend: DbBackend, tables: impl IntoIterator<Item = Rows>) -> Vec<Statement> {
    let tables = tables.into_iter().filter(|Rows(_, values)| !values.is_empty());
    match backend {
        DbBackend::Postgres => for_postgres(tables).into_iter().collect(),
        _ => tables.flat_map(for_sqlite).collect(),
    }
}

/// One statement, and so one round trip, with an array for each column.
fn for_postgres(tables: impl Iterator<Item = Rows>) -> Option<Statement> {
    let (mut inserts, mut arrays) = (Vec::new(), Vec::new());
    for Rows(insert, values) in tables {
        let (mut casts, mut names) = (Vec::new(), Vec::new());
        for (column, (_, kind)) in insert.columns.iter().enumerate() {
            arrays.push(array(values.iter().skip(column).step_by(insert.columns.len())).into());
            casts.push(format!("${}::{kind}[]", arrays.len()));
            names.push(format!("column{}", column + 1));
        }
        let source = format!("unnest({}) AS source ({})", casts.join(", "), names.join(", "));
        inserts.push(insert.sql(&source));
    }
    // The main statement runs before the parts of WITH that it does not read.
    let (main, others) = inserts.split_first()?;
    let mut sql = String::new();
    for (index, other) in others.iter().enumerate() {
        _ = write!(sql, "{} part{index} AS ({other}) ", if index == 0 { "WITH" } else { "," });
    }
    Some(Statement::from_sql_and_values(DbBackend::Postgres, sql + main, arrays))
}

/// PostgreSQL's text form of an array. It is sent as a parameter.
fn array<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    let mut text = String::from("{");
    for value in values {
        if text.len() > 1 {
            text.push(',');
        }
        match value {
            Value::Bool(Some(flag)) => text.push(if *flag { 't' } else { 'f' }),
            Value::Int(Some(number)) => _ = write!(text, "{number}"),
            Value::BigInt(Some(number)) => _ = write!(text, "{number}"),
            Value::String(Some(string)) => {
                text.push('"');
                for character in string.chars() {
                    if matches!(character, '"' | '\\') {
                        text.push('\\');
                    }
                    text.push(character);
                }
                text.push('"');
            }
            Value::Bytes(Some(bytes)) => {
                text.push_str(r"\\x");
                let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
                text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
            }
            other => {
                assert_eq!(*other, other.as_null(), "a bulk column has a type with no text form");
                text.push_str("NULL");
            }
        }
    }
    text + "}"
}

/// Rows are padded up to the next size of statement, and LIMIT leaves the padding out. It takes a
/// sum, because SQLite prepares a statement again whenever a bare parameter of LIMIT is bound.
fn for_sqlite(Rows(insert, values): Rows) -> Vec<Statement> {
    let width = insert.columns.len();
    let row = format!("({})", vec!["?"; width].join(","));
    let mut values = values.into_iter();
    let mut statements = Vec::new();
    while values.len() > 0 {
        let count = SQLITE_ROWS.min(values.len() / width);
        let size = count.next_power_of_two();
        let mut bound: Vec<_> = values.by_ref().take(count * width).collect();
        bound.resize(size * width, Value::Int(None));
        bound.push((count as i64).into());
        let source =
            format!("(VALUES {}) WHERE true LIMIT 0 + ?", vec![row.as_str(); size].join(","));
        let sql = insert.sql(&source);
        statements.push(Statement::from_sql_and_values(DbBackend::Sqlite, sql, bound));
    }
    statements
}
