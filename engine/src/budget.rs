//! Bounding a search by its work and by the caller's stop check.

/// Steps between two calls of the stop check.
const POLL_INTERVAL: u64 = 4_096;

/// A search ran out of steps, or was told to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interrupted;

/// Counts steps. A step is about the work of evaluating one move on a small board.
pub struct Budget<'a> {
    stop: &'a mut dyn FnMut() -> bool,
    spent: u64,
    limit: u64,
    next_check: u64,
    is_stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { stop, spent: 0, limit: u64::MAX, next_check: POLL_INTERVAL, is_stopped: false }
    }

    /// Allows this many steps from now, whatever was left.
    pub fn allow(&mut self, steps: u64) {
        self.limit = self.spent.saturating_add(steps);
        self.next_check = self.next_check.min(self.limit);
    }

    pub const fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Interrupted> {
        self.spent += steps;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Interrupted> {
        self.is_stopped = self.is_stopped || (self.stop)();
        if self.is_stopped || self.spent >= self.limit {
            return Err(Interrupted);
        }
        self.next_check = self.limit.min(self.spent + POLL_INTERVAL);
        Ok(())
    }
}
