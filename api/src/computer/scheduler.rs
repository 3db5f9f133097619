//! Shares a few threads among searches: the most urgent first, and each shorter while others wait.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::platform::error::{Error, Result};
use crate::platform::workers::thread_count;

/// However long the queue, a search gets this long to see the threats in front of it.
const SHORTEST: Duration = Duration::from_millis(3);

/// Tells a search when to stop.
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;

type Search = Box<dyn FnOnce(Stop<'_>) + Send>;

#[derive(Clone)]
pub struct Scheduler {
    threads: usize,
    queue: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    /// By when each should start, and then by arrival. Each has the time that it may take.
    waiting: BTreeMap<(Instant, u64), (Duration, Search)>,
    arrivals: u64,
    running: usize,
}

impl Scheduler {
    pub fn new() -> Self {
        Self { threads: thread_count(), queue: Arc::default() }
    }

    /// Runs `search` so that it answers within about `allowance`.
    pub async fn run<T: Send + 'static>(
        &self,
        allowance: Duration,
        search: impl FnOnce(Stop<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let search = move |stop: Stop<'_>| {
            if !reply.is_closed() {
                _ = reply.send(search(stop));
            }
        };
        self.enqueue(allowance, Box::new(search));
        answer.await.map_err(|_| Error::Unavailable("the search was interrupted"))
    }

    fn enqueue(&self, allowance: Duration, search: Search) {
        let mut queue = self.queue.lock();
        queue.arrivals += 1;
        let place = (Instant::now() + allowance / 2, queue.arrivals);
        queue.waiting.insert(place, (allowance, search));
        if queue.running < self.threads {
            queue.running += 1;
            let scheduler = self.clone();
            tokio::task::spawn_blocking(move || scheduler.work());
        }
    }

    fn work(&self) {
        while let Some((allowance, search)) = self.next() {
            let began = Instant::now();
            let search = || search(&mut || self.should_stop(allowance, began.elapsed()));
            // A panic must not take this thread's place in `running` with it.
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(search));
        }
    }

    fn next(&self) -> Option<(Duration, Search)> {
        let mut queue = self.queue.lock();
        let next = queue.waiting.pop_first().map(|(_, next)| next);
        queue.running -= usize::from(next.is_none());
        next
    }

    fn should_stop(&self, allowance: Duration, spent: Duration) -> bool {
        let waiting = &self.queue.lock().waiting;
        let is_one_due =
            waiting.keys().next().is_some_and(|&(start_by, _)| start_by <= Instant::now());
        let share = allowance / (1 + waiting.len().div_ceil(self.threads) as u32);
        spent >= allowance.min(SHORTEST) && (is_one_due || spent >= share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[tokio::test]
    async fn an_urgent_search_stops_the_running_one_and_goes_before_those_that_came_earlier() {
        let scheduler = Scheduler { threads: 1, queue: Arc::default() };
        let (started, has_started) = oneshot::channel();
        let order = Arc::new(Mutex::new(Vec::new()));
        let note = |name, allowance| {
            let order = order.clone();
            scheduler.run(allowance, move |_| order.lock().push(name))
        };

        let long = scheduler.run(HOUR, |stop| {
            _ = started.send(());
            while !stop() {}
        });
        let later = async {
            _ = has_started.await;
            tokio::try_join!(biased; note("patient", HOUR), note("urgent", SHORTEST))
        };

        assert!(tokio::try_join!(long, later).is_ok());
        assert_eq!(*order.lock(), ["urgent", "patient"]);
    }
}
