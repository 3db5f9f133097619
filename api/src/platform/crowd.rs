//! Wakes many tasks a few at a time. All at once, they would fill the runtime's queue ahead of the
//! next move.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::Notify;

/// This many are woken at once.
pub const GROUP: usize = 16;

#[derive(Default)]
pub struct Crowd {
    /// Wakes them in the order in which they began to wait.
    waiting: Notify,
    /// How many more to wake. `wake_in_groups` runs while it is above zero.
    unwoken: AtomicUsize,
}

impl Crowd {
    /// `count` is at least the number that may be waiting.
    pub fn wake(self: &Arc<Self>, count: usize) {
        if count > 0 && self.unwoken.swap(count, Ordering::SeqCst) == 0 {
            tokio::spawn(self.clone().wake_in_groups());
        }
    }

    pub async fn wait_until(&self, is_ready: impl Fn() -> bool) {
        wait_until(&self.waiting, is_ready).await;
    }

    async fn wake_in_groups(self: Arc<Self>) {
        loop {
            let unwoken = self.unwoken.fetch_sub(1, Ordering::SeqCst) - 1;
            self.waiting.notify_one();
            if unwoken == 0 {
                return;
            }
            if unwoken.is_multiple_of(GROUP) {
                tokio::task::yield_now().await;
            }
        }
    }
}

/// `notify` must be told after whatever makes `is_ready` true.
pub async fn wait_until(notify: &Notify, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        // Register and then look again, or a change in between wakes nobody.
        let mut notified = pin!(notify.notified());
        if !notified.as_mut().enable() && !is_ready() {
            notified.await;
        }
    }
}
