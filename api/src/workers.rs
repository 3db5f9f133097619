//! Work that keeps a core busy, on a bounded number of threads.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::error::{Error, Result};

/// How long work waits for a thread before it is UNAVAILABLE.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Workers(Arc<Semaphore>);

impl Workers {
    /// A quarter of the cores, so that a rush of this work cannot stall the games.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Semaphore::new(cores.div_ceil(4))))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = tokio::time::timeout(PATIENCE, self.0.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| Error::Unavailable("every worker is busy"))?;
        Ok(tokio::task::spawn_blocking(move || (work(), permit).0).await?)
    }
}
