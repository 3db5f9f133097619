//! Runs an operation. On every transport it takes the same steps: `guard` bounds its document,
//! `validation` checks it, `coercion` checks its variables and `plan` collects its fields. Only
//! then does `executor` run the resolvers, and `completion` orders fields and propagates nulls.

mod arguments;
pub mod budget;
mod coercion;
mod completion;
mod documents;
pub mod executor;
mod gate;
pub mod guard;
pub mod plan;
pub mod planned;
pub mod sharing;
mod text_stats;
mod validation;

use async_graphql::ServerError;
pub use executor::{Delivery, Executor, Operation, is_request_error};

/// The result of a check that comes before execution. Its error rejects the whole request.
type Checked<T> = Result<T, Box<ServerError>>;
