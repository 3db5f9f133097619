//! Which positions the threads of one proof are searching, so that each takes different moves. This
//! is the ABDADA algorithm. A claim that is lost or mistaken only changes the order of the search.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;

#[derive(Clone)]
pub struct Claims(Arc<[AtomicU64]>);

/// Lasts until it is dropped.
pub struct Claim {
    claims: Claims,
    hash: u64,
}

impl Default for Claims {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Claims {
    pub fn is_taken(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn take(&self, hash: u64) -> Claim {
        self.slot(hash).store(hash, Relaxed);
        Claim { claims: self.clone(), hash }
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> 32) as usize % SLOTS]
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.claims.slot(self.hash).store(0, Relaxed);
    }
}
