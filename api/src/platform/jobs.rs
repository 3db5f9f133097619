//! The background jobs of a node.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::error::Result;

pub const SECOND: Duration = Duration::from_secs(1);
pub const MINUTE: Duration = Duration::from_secs(60);

/// Dropping it stops the jobs.
#[derive(Default)]
pub struct Jobs(pub JoinSet<()>);

impl Jobs {
    pub fn spawn(&mut self, job: impl Future<Output = ()> + Send + 'static) {
        self.0.spawn(job);
    }

    /// Runs `job` on `service` again and again, with a `pause` before each run. Failures in a row
    /// are logged once.
    pub fn every<S: Send + Sync + 'static, F: Future<Output = Result<()>> + Send + 'static>(
        &mut self,
        pause: Duration,
        name: &'static str,
        service: &Arc<S>,
        job: fn(Arc<S>) -> F,
    ) {
        let service = service.clone();
        self.spawn(async move {
            let mut is_failing = false;
            loop {
                tokio::time::sleep(pause).await;
                match (job(service.clone()).await, is_failing) {
                    (Err(error), false) => tracing::warn!("{name} failed: {error}"),
                    (Ok(()), true) => tracing::info!("{name} works again"),
                    _ => continue,
                }
                is_failing = !is_failing;
            }
        });
    }
}
