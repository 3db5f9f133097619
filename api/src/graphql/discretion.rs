//! Takes the request's own words out of the library's errors. They may hold a password or a fleet,
//! and clients log errors.

use async_graphql::{ServerError, parser};

/// The parser would quote the whole line. `locations` has the place.
pub fn syntax_error(mut error: parser::Error) -> ServerError {
    if let parser::Error::Syntax { message, .. } = &mut error {
        let expected = message.lines().last().unwrap_or_default().trim_start_matches([' ', '=']);
        *message = format!("Syntax error: {expected}.");
    }
    error.into()
}

/// Drops the value from `Expected input type "T", found VALUE.`
pub fn unquote(ServerError { message, .. }: &mut ServerError) {
    if message.starts_with("Expected input type")
        && let Some(found) = message.find(", found ")
    {
        message.replace_range(found.., ".");
    }
}
