//! Work that keeps a core busy, on a bounded number of threads.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::platform::error::{Error, Result};

/// How long work waits for a thread before it is UNAVAILABLE.
pub const MAX_WAIT: Duration = Duration::from_secs(20);

/// A quarter of the cores, so that a rush of one kind of work cannot stall the games.
pub fn thread_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).div_ceil(4)
}

pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(thread_count())))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = tokio::time::timeout(MAX_WAIT, self.0.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| Error::Unavailable("every worker is busy"))?;
        Ok(tokio::task::spawn_blocking(move || (work(), permit).0).await?)
    }
}
