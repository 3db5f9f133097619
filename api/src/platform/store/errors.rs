//! Tells the causes of a failed statement apart.

use sea_orm::sqlx::error::{DatabaseError, ErrorKind};
use sea_orm::{DbErr, RuntimeErr};

use crate::platform::error::Result;

/// Whether a write went through, as opposed to meeting a unique key.
pub fn unless_duplicate<T>(result: Result<T, DbErr>) -> Result<bool> {
    match result {
        Ok(_) => Ok(true),
        Err(error) if database_error(&error).is_some_and(|it| it.is_unique_violation()) => {
            Ok(false)
        }
        Err(error) => Err(error.into()),
    }
}

/// Whether the transaction certainly rolled back because another writer was in its way.
pub fn is_conflict(error: &DbErr) -> bool {
    const DEADLOCK: &str = "40P01";
    *error == DbErr::RecordNotUpdated
        || database_error(error).is_some_and(|error| {
            // An append to a stream that was rolled back fails on a NULL. See `log_table!`.
            matches!(error.kind(), ErrorKind::UniqueViolation | ErrorKind::NotNullViolation)
                || error.code().is_some_and(|code| code == DEADLOCK)
        })
}

/// Whether the database refused what a row holds, and is otherwise working.
pub fn is_bad_row(error: &DbErr) -> bool {
    /// Bad data, a constraint, a limit of size, and an exception in a trigger.
    const POSTGRES_CLASSES: [&str; 4] = ["22", "23", "54", "P0"];
    /// TOOBIG, CONSTRAINT and MISMATCH.
    const SQLITE_CODES: [u16; 3] = [18, 19, 20];

    database_error(error).and_then(DatabaseError::code).is_some_and(|code| match code.len() {
        5 => POSTGRES_CLASSES.iter().any(|class| code.starts_with(class)),
        _ => code.parse().is_ok_and(|extended: u16| SQLITE_CODES.contains(&(extended & 0xff))),
    })
}

fn database_error(error: &DbErr) -> Option<&dyn DatabaseError> {
    match error {
        DbErr::Exec(RuntimeErr::SqlxError(error)) | DbErr::Query(RuntimeErr::SqlxError(error)) => {
            error.as_database_error()
        }
        _ => None,
    }
}

/// The SQLSTATE of a statement that the database refused.
pub(super) fn error_code(error: &DbErr) -> Option<String> {
    Some(database_error(error)?.code()?.into())
}
