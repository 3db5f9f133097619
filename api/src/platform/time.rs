//! The server's one source of the time of day.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::SystemTime;

use domain::{Millis, Timestamp};

/// The system's clock, which tests can put forward. Clones share one clock.
#[derive(Debug, Clone, Default)]
pub struct Time {
    ahead: Arc<AtomicI64>,
}

impl Time {
    pub fn now(&self) -> Timestamp {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Timestamp(since_epoch.as_millis() as i64 + self.ahead.load(Ordering::Relaxed))
    }

    pub fn advance(&self, duration: Millis) {
        self.ahead.fetch_add(duration, Ordering::Relaxed);
    }
}
