//! Talks GraphQL to the server, over HTTP and over one shared socket.

mod backoff;
pub mod ban;
mod failure;
mod http;
mod operation;
pub mod proxy;
mod query;
mod retry_key;
pub mod server_time;
pub mod session;
pub mod socket;
pub mod stored;
mod subscription;
pub mod summary;
mod task;
pub mod wire;

pub use failure::{Failure, Refused};
pub use http::{mutate, query, send};
pub(crate) use operation::operation;
pub use operation::{Operation, Request, idempotency_key};
pub use query::{Query, use_query};
pub use retry_key::RetryKey;
pub use subscription::{use_connection, use_recovery, use_subscription};
pub use summary::GameSummary;
pub use task::{Task, use_task};

/// How long the server has to answer.
const TIMEOUT_MS: u32 = 5000;
