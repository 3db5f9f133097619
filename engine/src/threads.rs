//! One proof on several threads. A browser has none, so this is left out of its build.

use std::sync::OnceLock;

use crate::Prover;

/// How many stop checks a proof gets alone. Most end sooner than threads would start.
const POLLS_ALONE: u32 = 50;

impl Prover {
    /// Runs `prove` on this many threads, which share out its work, and returns the first answer.
    /// It must return `None` if the stop check that it is given said so. Only the calling thread
    /// calls `stop`.
    pub fn on_threads<T: Send + Sync>(
        &mut self,
        threads: usize,
        mut stop: impl FnMut() -> bool,
        prove: impl Fn(&mut Self, &mut dyn FnMut() -> bool) -> Option<T> + Sync,
    ) -> Option<T> {
        let mut polls = 0..POLLS_ALONE;
        let alone = prove(self, &mut || stop() || (threads > 1 && polls.next().is_none()));
        if alone.is_some() || stop() {
            return alone;
        }
        let answer = OnceLock::new();
        let run = |prover: &mut Self, stop: &mut dyn FnMut() -> bool| {
            _ = answer.set(prove(prover, &mut || answer.get().is_some() || stop()));
        };
        let mut helpers: Vec<_> = (1..threads).map(|_| self.share()).collect();
        std::thread::scope(|scope| {
            for helper in &mut helpers {
                scope.spawn(|| run(helper, &mut || false));
            }
            run(self, &mut stop);
        });
        self.helpers_nodes += helpers.iter().map(Self::nodes).sum::<u64>();
        answer.into_inner().flatten()
    }
}
