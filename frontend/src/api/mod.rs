//! Talks GraphQL to the server, over HTTP and over one shared socket.

mod backoff;
pub mod ban;
mod failure;
mod hooks;
mod http;
mod operation;
pub mod proxy;
pub mod server_time;
pub mod session;
pub mod site;
pub mod socket;
pub mod stored;
pub mod summary;
pub mod wire;

pub use failure::{Failure, Refused};
pub use hooks::{Query, Task, use_connection, use_query, use_recovery, use_subscription, use_task};
pub use http::{mutate, query, send};
pub(crate) use operation::operation;
pub use operation::{Operation, Request, RetryKey, idempotency_key};
pub use summary::{GameSummary, RatingChanges};

/// How long the server has to answer.
const TIMEOUT_MS: u32 = 5000;
