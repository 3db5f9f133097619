//! What the API takes, and its translation into the domain's terms.

mod accounts;
mod community;
mod games;
mod rules;

use std::str::FromStr;

pub use accounts::*;
pub use community::*;
use domain::{Reason, Refusal};
pub use games::*;
pub use rules::*;

/// A malformed id names nothing, and is refused as any unknown id is.
pub fn parse_id<T: FromStr>(id: &str, unknown: &'static Reason) -> Result<T, Refusal> {
    id.parse().map_err(|_| unknown.into())
}
